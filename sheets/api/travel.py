from typing import Annotated

from django.db.models import Q
from django.http import Http404
from msgspec import Meta, Struct

from dragonworld.world.api.shapes import Place
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location
from dragonworld.world.rest import Big, Body, Id, Page, Paging, Section, Whole, given, page_of, shown
from dragonworld.world.roles import PlayerRequest
from dragonworld.world.services import worlds
from sheets import access, lookups, models, senses, whereabouts
from sheets.api.characters import Noted
from sheets.api.shapes import Consent
from sheets.entrants import load_builds
from sheets.lookups import playable, readable
from sheets.models import Character
from sheets.prospects import prospects
from sheets.services import afterlife, answering, locks, succession, teleports, travel
from techniques.api.requests import Asked, asked

api = Section("Travel", "Journeys, Activities, Ki Sense, the Afterlife, and handing on to another character.")


class Activity(Struct):
    name: str
    quarters: int
    ends_at: int
    destination_id: int | None


class Prospect(Struct):
    quarter: int
    text: str


class Whereabouts(Struct):
    location: Place
    visiting: Annotated[bool, Meta(description="Dead, yet among the living.")]
    suppressed_to: Big | None
    activity: Activity | None
    teleports: list[str]
    telepathy: Annotated[str, Meta(description="Whom it reaches, if they have it.")]
    prospects: list[Prospect]


class Destination(Body):
    destination: Location


class Journey(Noted):
    destination: Location


class Teleport(Destination):
    technique: str
    passengers: Annotated[list[Character], Meta(max_length=teleports.MOST_PASSENGERS)] = []


class Departure(Struct):
    gone: Annotated[bool, Meta(description="False while other players' passengers have yet to accept.")]


class NewActivity(Body):
    name: Annotated[str, Meta(max_length=travel.LONGEST_ACTIVITY)]
    quarters: Annotated[int, Meta(ge=1, le=travel.MOST_QUARTERS)] = 1


class Suppression(Body):
    power_level: Whole | None


class Sensing(Paging):
    location_id: Annotated[Id, Meta(description="Left out, it is where they are.")] = 0


class Presence(Struct):
    character_id: int
    name: str
    power_level: Big


class Succession(Body):
    heir: Annotated[Id | str, Meta(description="The id of a character not yet in play, or a new one's name.")]


class Retirement(Body):
    heir: Annotated[Id | str | None, Meta(description="As for a reincarnation, or null for nobody.")]


class Successor(Body):
    successor: Character


class Heir(Struct):
    character_id: int | None


class Offer(Struct):
    id: int
    kind: models.Offer.Kind
    host_id: int
    guest_id: int
    accepted: bool
    text: str = ""


def _offer(row: models.Offer) -> Offer:
    offer = shown(Offer, row)
    offer.text = str(row)
    return offer


def _newcomer(request: PlayerRequest, heir: int | str) -> Character | str:
    return heir if isinstance(heir, str) else playable(request, heir)


@api.get("characters/<int:character_id>/whereabouts/")
def get_whereabouts(request: PlayerRequest, character_id: int) -> Whereabouts:
    """Where they are and what the coming Quarters hold. For their player and the GMs alone."""
    locks.require_editor(character := readable(request, character_id), request.user)
    load_builds([character])
    activity = getattr(character, "activity", None)
    return Whereabouts(
        location=shown(Place, whereabouts.place_of(character)),
        visiting=whereabouts.is_visiting(character),
        suppressed_to=character.suppressed_to,
        activity=shown(Activity, activity) if activity else None,
        teleports=list(whereabouts.teleports(character)),
        telepathy=reach.words if (reach := senses.reach_of(character)) else "",
        prospects=[Prospect(*each) for each in prospects(character, worlds.current())],
    )


@api.post("characters/<int:character_id>/journey/")
def set_out(request: PlayerRequest, character_id: int, body: Journey) -> Asked:
    """Set out for a location."""
    return asked(travel.set_out(character=playable(request, character_id), by=request.user, **given(body)))


@api.post("characters/<int:character_id>/teleport/")
def teleport(request: PlayerRequest, character_id: int, body: Teleport) -> Departure:
    """Teleport, alone or with passengers."""
    return Departure(
        teleports.teleport(character=playable(request, character_id), by=request.user, **given(body))
    )


@api.post("characters/<int:character_id>/activity/")
def begin_activity(request: PlayerRequest, character_id: int, body: NewActivity) -> None:
    """Begin something that takes Quarters, such as training."""
    travel.begin_activity(character=playable(request, character_id), by=request.user, **given(body))


@api.delete("characters/<int:character_id>/activity/")
def give_up_activity(request: PlayerRequest, character_id: int) -> None:
    """Give up the Activity or journey."""
    travel.give_up_activity(character=readable(request, character_id), by=request.user)


@api.put("characters/<int:character_id>/suppression/")
def suppress(request: PlayerRequest, character_id: int, body: Suppression) -> None:
    """Choose the Power Level that others feel. 0 hides them, and null lets go."""
    travel.suppress(character=playable(request, character_id), by=request.user, **given(body))


@api.get("characters/<int:character_id>/ki-sense/")
def sense_ki(request: PlayerRequest, character_id: int, query: Sensing) -> Page[Presence]:
    """The Power Levels that they feel at a location."""
    senses.require_sense(character := readable(request, character_id), request.user)
    place = next((p for p in senses.in_range(character) if query.location_id in (0, p.pk)), None)
    if place is None:
        raise Denied(f"{character}'s Ki Sense does not reach there.", "location_id")
    sensed: Page[Character] = page_of(request, query, senses.sensed_at(character, place), lambda row: row)
    felt = senses.presences(sensed.results)
    return Page([Presence(each.character.pk, each.character.name, each.power) for each in felt], sensed.next)


@api.post("characters/<int:character_id>/afterlife/")
def move_on(request: PlayerRequest, character_id: int, body: Destination) -> None:
    """Enter the Afterlife after a death, or go back to it."""
    afterlife.move_on(character=playable(request, character_id), by=request.user, **given(body))


@api.post("characters/<int:character_id>/return-to-life/")
def return_to_life(request: PlayerRequest, character_id: int, body: Journey) -> Asked:
    """Ask a GM to bring them back. The note says how."""
    return asked(
        afterlife.ask_to_return(character=playable(request, character_id), by=request.user, **given(body))
    )


@api.post("characters/<int:character_id>/reincarnation/")
def reincarnate(request: PlayerRequest, character_id: int, body: Succession) -> Heir:
    """Pass a dead character's Power Level on to a new one, for good."""
    character, heir = playable(request, character_id), _newcomer(request, body.heir)
    return Heir(succession.reincarnate(character=character, by=request.user, heir=heir).pk)


@api.post("characters/<int:character_id>/retirement/")
def retire(request: PlayerRequest, character_id: int, body: Retirement) -> Heir:
    """Retire for good, in favour of a new character or of nobody."""
    character, newcomer = (
        playable(request, character_id),
        None if body.heir is None else _newcomer(request, body.heir),
    )
    heir = succession.retire(character=character, by=request.user, heir=newcomer)
    return Heir(heir.pk if heir else None)


@api.post("characters/<int:character_id>/successor/")
def name_successor(request: PlayerRequest, character_id: int, body: Successor) -> Asked:
    """Offer to retire in favour of a character in play.

    It happens once their player accepts the offer or, within one account, a GM approves the request.
    """
    return asked(
        succession.name_successor(character=playable(request, character_id), by=request.user, **given(body))
    )


@api.get("offers/")
def list_offers(request: PlayerRequest, query: Paging) -> Page[Offer]:
    """Offers of a teleport or a succession, to or from your characters."""
    mine = access.playable(request.user)
    found = models.Offer.objects.filter(Q(host__in=mine) | Q(guest__in=mine))
    return page_of(request, query, found.select_related("host", "guest", "destination"), _offer)


@api.post("offers/<int:offer_id>/")
def answer_offer(request: PlayerRequest, offer_id: int, body: Consent) -> None:
    """Accept an offer, or call it off."""
    if not (offer := lookups.offer(offer_id)):
        raise Http404
    answering.answer(offer=offer, by=request.user, agree=body.agree)
