"""Instant Transmission and Kai Kai between locations: their trips, passengers and reach (R124)."""

from collections.abc import Sequence

from django.db import transaction

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from dragonworld.world.services import worlds
from sheets.access import may_play
from sheets.models import Character, Offer, Trip
from sheets.services import ledger, locks, offers, travel
from sheets.whereabouts import place_of, teleports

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
    _check_trip(pilot, technique, destination, len(riders))
    for rider in riders:
        # Where someone else's character is stays their secret until they accept.
        _check_rider(rider, pilot) if may_play(by, rider) else locks.require_in_world(rider)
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
    _check_trip(pilot, offer.technique, destination, len(parts))
    _check_rider(parts[parts.index(offer)].guest, pilot)
    Offer.objects.filter(pk=offer.pk).update(accepted=True)
    if not all(part.accepted or part == offer for part in parts):
        return False
    riders = [part.guest for part in parts]
    for rider in riders:
        _check_rider(rider, pilot)
    _go(pilot, offer.technique, destination, riders, by)
    return True


def trips_made(character: Character, technique: str, quarter: int) -> int:
    return character.trips.filter(technique=technique, quarter=quarter).count()


def _check_trip(pilot: Character, technique: str, destination: Location, riders: int) -> None:
    locks.require_able(pilot)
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


def _check_rider(rider: Character, pilot: Character) -> None:
    locks.require_able(rider)
    if place_of(rider) != place_of(pilot):
        raise Denied(f"{rider} is not at the same location as {pilot}.", "passengers")


def _go(pilot: Character, technique: str, destination: Location, riders: list[Character], by: User) -> None:
    quarter, name = worlds.current().quarter, CATALOGUE[technique].name
    Trip.objects.create(character=pilot, quarter=quarter, technique=technique, destination=destination)
    pilot.offers_made.filter(kind=Offer.Kind.TELEPORT).delete()
    for traveller in (pilot, *riders):
        cause = ledger.Cause(name if traveller == pilot else f"With {pilot}", by)
        travel.arrive(
            character=traveller, place=destination, what=f"Teleported to {destination}", cause=cause
        )
        offers.tell(traveller, f"{traveller} has been teleported to {destination}.", but=by)
