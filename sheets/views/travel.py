"""Going places, keeping busy, and sensing others."""

from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.server.queries import compiled
from dragonworld.world.calendar import quarter_name
from dragonworld.world.context import frame_of
from dragonworld.world.models import Location
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import access, senses, whereabouts
from sheets.entrants import load_builds
from sheets.forms.travel import ActivityForm, JourneyForm, SuppressionForm, TeleportForm
from sheets.models import Character, Life, Offer
from sheets.prospects import prospects
from sheets.services import answering, locks, offers, slots, teleports, travel
from sheets.skills import has_skills
from sheets.views import handling

SEATS_SHOWN = 3
MOST_OFFERS_SHOWN = 20
MAIKAI = "Killed among the living, a dead character is lost to Maikai for good."


def in_the_world(request: PlayerRequest, pk: int) -> Character:
    character = handling.playable(request, pk)
    locks.require_in_world(character)
    return character


def _risk(character: Character) -> str:
    return f" {MAIKAI}" if character.life == Life.DEAD else ""


@player_required
def journey(request: PlayerRequest, pk: int) -> HttpResponse:
    character = in_the_world(request, pk)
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
    character = in_the_world(request, pk)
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
    character, form = in_the_world(request, pk), ActivityForm(*handling.posted(request))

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
    travel.give_up_activity(character=handling.readable(request, pk), by=request.user)
    return redirect("character", pk)


@player_required
def suppress(request: PlayerRequest, pk: int) -> HttpResponse:
    character = in_the_world(request, pk)
    form = SuppressionForm(*handling.posted(request))
    form.initial["power_level"] = character.suppressed_to

    def act() -> str:
        travel.suppress(character=character, by=request.user, **form.cleaned_data)
        return f"{character} is {'no longer ' * (form.cleaned_data['power_level'] is None)}suppressed."

    lead = "Ki Sense feels this in place of the true Power Level, and a fight starts at it."
    lead += " This sheet is shared, though, so anyone can read the true one there." * character.shared
    return handling.form_page(request, character, form, act, title="Ki Suppression", lead=lead, button="Save")


@player_required
def ki_sense(request: PlayerRequest, pk: int) -> HttpResponse:
    character = handling.readable(request, pk)
    senses.require_sense(character, request.user)
    places = senses.in_range(character)
    place = next((place for place in places if str(place.pk) == request.GET.get("at")), places[0])
    page, reach = paged(request, senses.sensed_at(character, place)), senses.reach_of(character)
    context = {"character": character, "places": places, "place": place, "page": page, "reach": reach}
    context |= {"felt": senses.presences(page.rows), "hears": reach and reach.covers(places[0], place)}
    return render(request, "sheets/season/ki_sense.html", context)


@require_POST
@player_required
def answer(request: PlayerRequest, offer_id: int) -> HttpResponse:
    offer = Offer.objects.select_related("host", "guest", "destination").filter(pk=offer_id).first()
    if offer is None:
        messages.info(request, "That offer has been settled or called off.")
        return redirect("/")
    messages.success(
        request, answering.answer(offer=offer, by=request.user, agree=request.POST.get("agree") == "yes")
    )
    return redirect(offer.guest if access.may_play(request.user, offer.guest) else offer.host)


def _shown(found: QuerySet[Offer]) -> QuerySet[Offer]:
    return found.select_related("host", "guest", "destination")[:MOST_OFFERS_SHOWN]


@compiled
def _offers_about(character_id: int) -> QuerySet[Offer]:
    return _shown(offers.involving(character_id))


@compiled
def _offers_to(user_id: int, is_gm: bool) -> QuerySet[Offer]:
    theirs = Q(guest__owner=user_id) | Q(guest__is_npc=True) & Q(guest__is_npc=is_gm)
    return _shown(Offer.objects.filter(theirs, accepted=False))


@compiled
def _slain(user_id: int) -> QuerySet[Character]:
    return Character.objects.filter(owner=user_id, life=Life.SLAIN).only("name")[:MOST_OFFERS_SHOWN]


def sheet_panel(request: HttpRequest, character: Character) -> dict[str, Any] | None:
    """Where someone is takes Ki Sense to find out, so sharing a sheet does not give this panel away."""
    if character.is_draft or character.is_template or not has_skills(character):
        return None
    if character.life not in (Life.ALIVE, Life.DEAD) or not access.may_edit(request.user, character):
        return None
    world, mine = frame_of(request).world, access.may_play(request.user, character)
    open_offers = _offers_about(character.pk) if mine else []
    return {
        "character": character,
        "here": whereabouts.place_of(character),
        "visiting": whereabouts.is_visiting(character),
        "prospects": [(quarter_name(world, quarter), text) for quarter, text in prospects(character, world)],
        "activity": getattr(character, "activity", None),
        "teleports": [CATALOGUE[slug] for slug in whereabouts.teleports(character)],
        "senses": slots.knows(character, senses.SENSE),
        "suppresses": slots.knows(character, senses.SUPPRESSION),
        "reach": senses.reach_of(character),
        "offers": [(offer, offer.guest == character) for offer in open_offers],
        "plays": mine,
    }


def home_panel(request: HttpRequest) -> dict[str, Any] | None:
    """Offers to answer, and the newly dead who have a choice to make."""
    assert request.user.is_authenticated
    shown = [(offer, True) for offer in _offers_to(request.user.pk, request.user.is_gm)]
    slain = _slain(request.user.pk)
    return {"offers": shown, "slain": slain} if shown or slain else None
