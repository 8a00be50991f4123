"""Ki Sense and Telepathy: which Power Levels a character feels, and how far their thoughts carry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from dragonworld.rules.dragon_world.house import read_house
from dragonworld.rules.dragon_world.power import at_rest
from dragonworld.rules.dragon_world.sheet import Sheet
from dragonworld.rules.errors import parse
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import Location, World
from dragonworld.world.roles import Anyone
from dragonworld.world.services import worlds
from sheets import access
from sheets.entrants import kits, wounds_of
from sheets.loading import load
from sheets.models import Character, Life
from sheets.services import locks, slots
from sheets.whereabouts import place_of

SENSE, TELEPATHY = "ki-sense", "telepathy"
ACROSS_DIMENSIONS = 10_000_000  # of Base Power Level (R75)


class Reach(Enum):
    """Telepathy's, from a Current Power Level up."""

    PLANET = 0, "anyone on the same planet"
    DIMENSION = 1_000_000, "anyone in the same dimension"
    EVERYWHERE = 40_000_000_000, "anyone in either dimension"

    def __init__(self, least: int, words: str) -> None:
        self.least, self.words = least, words

    def covers(self, here: Location, there: Location) -> bool:
        if self is Reach.PLANET:
            return here.realm == there.realm and planet_of(here) == planet_of(there)
        return self is Reach.EVERYWHERE or here.realm == there.realm


def planet_of(place: Location) -> str:
    return (place.planet or place.name).casefold()


def power_of(character: Character, world: Callable[[], World] = worlds.current) -> tuple[int, int]:
    """Base and Current Power Level between fights, unsuppressed. Load wounds and holdings first."""
    if not (character.holdings.all() or character.wounds.all()):
        return character.power_level, character.power_level
    sheet = parse({"power_level": character.power_level, **kits(character), **wounds_of(character)}, Sheet)
    if not sheet.severed:  # no house rule touches the rest, so the world need not be loaded
        return at_rest(sheet)
    return at_rest(sheet, read_house(worlds.house_rules(world(), DEFAULT_GAME)))


def _shown_power(character: Character, world: Callable[[], World] = worlds.current) -> int:
    current = power_of(character, world)[1]
    return current if character.suppressed_to is None else min(current, character.suppressed_to)


def reach_of(character: Character) -> Reach | None:
    if not slots.knows(character, TELEPATHY):
        return None
    current = _shown_power(character)
    return [reach for reach in Reach if current >= reach.least][-1]


def require_sense(character: Character, by: Anyone) -> None:
    """It also loads what sensing reads."""
    if not access.may_edit(by, character):
        raise Forbidden("That is not your character.")
    locks.require_in_world(character)
    load([character], "slots", "wounds", "holdings")
    if not slots.knows(character, SENSE):
        raise Denied(f"{character} has not learned Ki Sense.")


def in_range(character: Character) -> list[Location]:
    """The locations that their Ki Sense reaches, their own first."""
    here = place_of(character)
    far = power_of(character)[0] >= ACROSS_DIMENSIONS
    places = [place for place in worlds.locations() if far or place.realm == here.realm]
    return sorted(places, key=lambda place: place != here)


@cache
def _showing() -> QuerySet[Character]:
    return (
        access.in_the_world()
        .filter(game=DEFAULT_GAME)
        .exclude(life=Life.SLAIN)
        .alias(shown=Coalesce("suppressed_to", "power_level"))
        .filter(shown__gt=0)
        .only("name", "owner", "power_level", "suppressed_to")
        .order_by("-shown", "pk")
    )


def sensed_at(character: Character, place: Location) -> QuerySet[Character]:
    """Everyone else there who is not hiding, by stored or suppressed Power Level."""
    there = Q(location=place) | Q(location=None) if place.role == Location.Role.START else Q(location=place)
    return _showing().filter(there, ~Q(pk=character.pk))


@dataclass(frozen=True)
class Presence:
    character: Character
    power: int


def presences(sensed: Sequence[Character]) -> list[Presence]:
    """What a page of `sensed_at` feels like, strongest first."""
    load(sensed, "wounds", "holdings")
    world = cache(worlds.current)
    felt = [Presence(character, _shown_power(character, world)) for character in sensed]
    return sorted(felt, key=lambda presence: -presence.power)
