"""Death, the way back, and handing on to another character."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from dragonworld.world.models import Location
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import inheritance, lookups, whereabouts
from sheets.forms.succession import HeirForm
from sheets.forms.travel import PlaceForm, ReturnForm
from sheets.models import Alignment, Character, Life
from sheets.services import afterlife, succession
from sheets.views import handling

JUDGEMENTS = {
    Alignment.GOOD: "The Good may go to Heaven, or stay and travel anywhere but Hell.",
    Alignment.NEUTRAL: "The Neutral choose their fate, but need a GM's leave to travel on.",
    Alignment.EVIL: "The Evil are sent to Hell.",
}


@player_required
def move_on(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.in_the_world(request, pk)
    places = {place: place.name for place in whereabouts.fates(character)}
    form = PlaceForm(*handling.posted(request), places=places, radios=True)

    def act() -> str:
        afterlife.move_on(character=character, by=request.user, **form.cleaned_data)
        return f"{character} is in the Afterlife."

    lost = (
        "They can then no longer reincarnate." if character.life == Life.SLAIN else "That ends their visit."
    )
    return handling.form_page(
        request,
        character,
        form,
        act,
        title="Go to the Afterlife",
        lead=f"They keep their body, items and Zeni. {JUDGEMENTS[Alignment(character.alignment)]}",
        button="Go to the Afterlife",
        confirm=f"Send {character} to the Afterlife? {lost}",
    )


@player_required
def return_to_life(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.in_the_world(request, pk)
    places = {place: place.name for place in Location.objects.filter(realm=Location.Realm.UNIVERSE)}
    form = ReturnForm(*handling.posted(request), places=places)

    def act() -> str:
        afterlife.ask_to_return(character=character, by=request.user, **form.cleaned_data)
        return "This has gone to a GM."

    lead = "A GM decides whether the story has earned it."
    return handling.form_page(
        request, character, form, act, title="Return to life", lead=lead, button="Ask a GM"
    )


def _heir_form(request: PlayerRequest, character: Character, *, retiring: bool) -> HeirForm:
    newcomers = [built for built in inheritance.newcomers(request.user.pk) if built != character]
    return HeirForm(*handling.posted(request), newcomers=newcomers, retiring=retiring)


@player_required
def reincarnate(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.playable(request, pk)
    if character.is_gone:
        return redirect(character.successor or character)
    form = _heir_form(request, character, retiring=False)

    def act() -> Character:
        heir = succession.reincarnate(character=character, by=request.user, heir=form.newcomer())
        messages.success(request, f"{character} is reborn as {heir}.")
        return heir

    return handling.attempt(request, act, form, otherwise=character) or render(
        request,
        "sheets/season/reincarnate.html",
        {"character": character, "form": form, "rebirth": inheritance.rebirth(character)},
    )


@player_required
def retire(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.playable(request, pk)
    if character.is_gone:
        return redirect(character)
    form = _heir_form(request, character, retiring=True)

    def act() -> Character:
        choice, successor = form.cleaned_data["heir"], form.cleaned_data.get("successor")
        if choice == form.IN_PLAY and successor:
            asked = succession.name_successor(character=character, by=request.user, successor=successor)
            messages.success(request, f"{character} retires once {'a GM' if asked else successor} agrees.")
            return character
        newcomer = None if choice == form.NOBODY else form.newcomer()
        heir = succession.retire(character=character, by=request.user, heir=newcomer)
        messages.success(request, f"{character} has retired.")
        return heir or character

    return handling.attempt(request, act, form, otherwise=character) or render(
        request,
        "sheets/season/retire.html",
        {"character": character, "form": form, "items": inheritance.items_of(character)},
    )
