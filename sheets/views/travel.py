"""Going places, keeping busy, and answering offers."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.world.context import frame_of
from dragonworld.world.models import Location
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import access, lookups, whereabouts
from sheets.entrants import load_builds
from sheets.forms.travel import ActivityForm, JourneyForm, TeleportForm
from sheets.models import Character, Life
from sheets.services import answering, teleports, travel
from sheets.views import handling

SEATS_SHOWN = 3
MAIKAI = "Killed among the living, a dead character is lost to Maikai for good."


def _risk(character: Character) -> str:
    return f" {MAIKAI}" if character.life == Life.DEAD else ""


@player_required
def journey(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.in_the_world(request, pk)
    here = whereabouts.place_of(character)

    def label(place: Location) -> str:
        time = f"{place.journey} Quarter{'s' * (place.journey > 1)}" if place.journey else "at once"
        return f"{place}: {'ask a GM' if whereabouts.barrier(character, here, place) else time}"

    places = {place: label(place) for place in Location.objects.exclude(pk=here.pk)}
    form = JourneyForm(*handling.posted(request), places=places)

    def act() -> str:
        place = form.cleaned_data["destination"]
        if travel.set_out(character=character, by=request.user, **form.cleaned_data):
            return f"The journey to {place} has gone to a GM."
        return f"{character} sets out for {place}." if place.journey else f"{character} is at {place}."

    lead = f"{character} is at {here}, and stays there until the journey ends.{_risk(character)}"
    confirm = f"Set out?{_risk(character)}" if _risk(character) else ""
    return handling.form_page(
        request, character, form, act, title="Travel", lead=lead, button="Set out", confirm=confirm
    )


@player_required
def teleport(request: PlayerRequest, pk: int, technique: str) -> HttpResponse:
    character = lookups.in_the_world(request, pk)
    load_builds([character])
    if not (tier := whereabouts.teleports(character).get(technique)):
        raise Http404
    here = whereabouts.place_of(character)
    places = {
        p: p.name for p in Location.objects.exclude(pk=here.pk) if tier.crosses or p.realm == here.realm
    }
    room = teleports.MOST_PASSENGERS if tier.passengers is None else tier.passengers
    seats = room if "everyone" in request.GET else min(room, SEATS_SHOWN)
    form = TeleportForm(*handling.posted(request), places=places, seats=seats)

    def act() -> str:
        place, riders = form.cleaned_data["destination"], form.passengers()
        trip = {"technique": technique, "destination": place, "passengers": riders}
        gone = teleports.teleport(character=character, by=request.user, **trip)
        messages.success(
            request, f"{character} is at {place}." if gone else "You go once every passenger accepts."
        )
        return character.get_absolute_url()

    left = tier.trips - teleports.trips_made(character, technique, frame_of(request).world.quarter)
    context = {
        "character": character,
        "form": form,
        "name": CATALOGUE[technique].name,
        "tier": tier,
        "here": here,
    }
    context |= {"left": left, "risk": _risk(character), "more_seats": seats < room}
    return handling.attempt(request, act, form, otherwise=character) or render(
        request, "sheets/season/teleport.html", context
    )


@player_required
def activity(request: PlayerRequest, pk: int) -> HttpResponse:
    character, form = lookups.in_the_world(request, pk), ActivityForm(*handling.posted(request))

    def act() -> str:
        travel.begin_activity(character=character, by=request.user, **form.cleaned_data)
        return f"{character} has begun."

    lead = "The site keeps the time and tells you when it is done. What it earns is up to a GM."
    return handling.form_page(
        request, character, form, act, title="Start an Activity", lead=lead, button="Begin"
    )


@require_POST
@player_required
def give_up(request: PlayerRequest, pk: int) -> HttpResponse:
    travel.give_up_activity(character=lookups.readable(request, pk), by=request.user)
    return redirect("character", pk)


@require_POST
@player_required
def answer(request: PlayerRequest, offer_id: int) -> HttpResponse:
    offer = lookups.offer(offer_id)
    if offer is None:
        messages.info(request, "That offer has been settled or called off.")
        return redirect("/")
    messages.success(
        request, answering.answer(offer=offer, by=request.user, agree=request.POST.get("agree") == "yes")
    )
    return redirect(offer.guest if access.may_play(request.user, offer.guest) else offer.host)
