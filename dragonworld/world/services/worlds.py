"""The world and its settings, as the rest of the site reads them."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from dragonworld.rules.games import games
from dragonworld.rules.ruleset import Ruleset
from dragonworld.server.queries import compiled
from dragonworld.world import calendar, hooks
from dragonworld.world.models import Location, World

STARTING_LOCATIONS = [
    ("Earth", Location.Realm.UNIVERSE, Location.Role.START),
    ("Interstellar Market", Location.Realm.UNIVERSE, Location.Role.MARKET),
    ("Check-In Station", Location.Realm.AFTERLIFE, Location.Role.CHECK_IN),
    ("Heaven", Location.Realm.AFTERLIFE, Location.Role.HEAVEN),
    ("Hell", Location.Realm.AFTERLIFE, Location.Role.HELL),
    ("Snakeway", Location.Realm.AFTERLIFE, ""),
]


@compiled
def _worlds() -> QuerySet[World]:
    return World.objects.all()


def current() -> World:
    """The world, in one query. The first call founds it."""
    return (_worlds() or [_found()])[0]


def locked() -> World:
    """The world, held until the transaction ends."""
    current()
    return World.objects.select_for_update().get(pk=1)


@transaction.atomic
def _found() -> World:
    first_turn = calendar.first_turn(World(), timezone.now())
    world, new = World.objects.get_or_create(pk=1, defaults={"next_quarter_at": first_turn})
    if new:
        places = [Location(name=name, realm=realm, role=role) for name, realm, role in STARTING_LOCATIONS]
        Location.objects.bulk_create(places, ignore_conflicts=True)
        for add in hooks.FOUNDING:
            add()
    return world


@compiled
def locations() -> QuerySet[Location]:
    return Location.objects.all()


@compiled
def _in_role(role: str) -> QuerySet[Location]:
    return Location.objects.filter(role=role)


def location_for(role: Location.Role) -> Location:
    if not (found := _in_role(role.value)):
        current()
        found = _in_role(role.value)
    return found[0]


def offered_games(world: World) -> dict[str, Ruleset[Any]]:
    return {key: game for key, game in games().items() if key in world.games}


def house_rules(world: World, game: str) -> dict[str, Any]:
    """Every house rule of a game, defaults filled in: what a new fight freezes."""
    chosen = world.house_rules.get(game, {})
    return {ask.name: chosen.get(ask.name, ask.default) for ask in games()[game].house_asks}


def absolute(path: str) -> str:
    """A link that works from outside the site."""
    return settings.SITE_URL + path


def advance_calendar(*, world: World, scheduled: bool) -> None:
    """Move a `locked()` world on by one Quarter. A turn at a GM's click leaves the schedule as it is."""
    world.quarter += 1
    if scheduled and world.next_quarter_at:
        world.next_quarter_at = calendar.following_turn(world, world.next_quarter_at)
    world.save(update_fields=["quarter", "next_quarter_at"])
