"""Instant Transmission and Kai Kai between locations: their trips, passengers and reach (R124)."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from dragonworld.world.services import worlds
from sheets.access import may_play
from sheets.loading import load
from sheets.models import Character, Offer, Trip
from sheets.services import ledger, locks, offers, travel
from sheets.whereabouts import is_at, place_of, teleports

MOST_PASSENGERS = 50  # where a tier takes any number


@transaction.atomic
def teleport(
    *,
    character: Character,
    by: User,
    technique: str,
    destination: Location,
    passengers: Sequence[Character] = (),
) -> bool:
    """Go at once and return True, or invite other players' characters and go when the last accepts."""
    others = {passenger.pk: passenger for passenger in passengers if passenger != character}
    pilot, *riders = locks.lock_all([character, *others.values()])
    locks.require_player(pilot, by)
    here = _check_trip(pilot, technique, destination, len(riders))
    for rider in riders:
        # Where someone else's character is stays their secret until they accept.
        _check_rider(rider, pilot, here) if may_play(by, rider) else locks.require_in_world(rider)
    if all(may_play(by, rider) for rider in riders):
        _go(pilot, technique, destination, riders, by)
        return True
    terms = {"kind": Offer.Kind.TELEPORT, "technique": technique, "destination": destination}
    seats = [Offer(host=pilot, guest=rider, accepted=may_play(by, rider), **terms) for rider in riders]
    offers.make(offers=seats, by=by)
    return False


@transaction.atomic
def accept(*, offer: Offer, by: User) -> bool:
    """True if this was the last passenger, so that they have all gone."""
    offers.require_guest(offer, by)
    parts = offers.held(offer)
    pilot, destination = parts[0].host, offer.destination
    assert destination
    here = _check_trip(pilot, offer.technique, destination, len(parts))
    _check_rider(parts[parts.index(offer)].guest, pilot, here)
    Offer.objects.filter(pk=offer.pk).update(accepted=True)
    if not all(part.accepted or part == offer for part in parts):
        return False
    riders = [part.guest for part in parts]
    for rider in riders:
        _check_rider(rider, pilot, here)
    _go(pilot, offer.technique, destination, riders, by)
    return True


@compiled
def _trips(character_id: int, technique: str, quarter: int) -> QuerySet[Trip, int]:
    return Trip.objects.filter(character=character_id, technique=technique, quarter=quarter).values_list(
        "pk", flat=True
    )


def trips_made(character: Character, technique: str, quarter: int) -> int:
    return len(_trips(character.pk, technique, quarter))


def _check_trip(pilot: Character, technique: str, destination: Location, riders: int) -> Location:
    """Returns where it starts."""
    locks.require_able(pilot)
    load([pilot], "slots")
    if not (tier := teleports(pilot).get(technique)):
        raise Denied(f"{pilot} cannot reach other locations that way.", "technique")
    name, here = f"{pilot}'s {CATALOGUE[technique].name}", place_of(pilot)
    if destination == here:
        raise Denied(f"{pilot} is there already.", "destination")
    if destination.realm != here.realm and not tier.crosses:
        raise Denied(f"{name} cannot cross between the living Universe and the Afterlife.", "destination")
    room = MOST_PASSENGERS if tier.passengers is None else tier.passengers
    if riders > room:
        raise Denied(f"{name} carries {f'at most {room}' if room else 'nobody else'}.", "passengers")
    if trips_made(pilot, technique, worlds.current().quarter) >= tier.trips:
        raise Denied(f"{name} has no trips left until the next Quarter.", "technique")
    return here


def _check_rider(rider: Character, pilot: Character, here: Location) -> None:
    locks.require_able(rider)
    if not is_at(rider, here):
        raise Denied(f"{rider} is not at the same location as {pilot}.", "passengers")


def _go(pilot: Character, technique: str, destination: Location, riders: list[Character], by: User) -> None:
    load(travellers := [pilot, *riders], "activity")
    with ledger.Books(ledger.Cause(CATALOGUE[technique].name, by)) as books:
        books.add(
            Trip(character=pilot, quarter=books.world.quarter, technique=technique, destination=destination)
        )
        for offer in offers.standing(pilot.pk, Offer.Kind.TELEPORT.value):
            books.drop(offer)
        for traveller in travellers:
            why = None if traveller == pilot else f"With {pilot}"
            travel.arrive(books, traveller, destination, f"Teleported to {destination}", why)
    offers.tell([(each, f"{each} has been teleported to {destination}.") for each in travellers], but=by)
