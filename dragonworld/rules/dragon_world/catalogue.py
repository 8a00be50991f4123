"""The book's premade techniques. Each entry is filed here by its definition in `techniques/`."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """The book's lists."""

    FUNDAMENTAL = "Fundamental"
    DEFENSE = "Defense"
    UTILITY = "Utility"
    SPECIAL = "Special"
    SIGNATURE = "Special Signature"
    FINISHER = "Special Finisher"


class Tag(StrEnum):
    MYSTIC = "Mystic"  # needs a trait that gives Mystic access
    TEAM = "Team"  # needs a standing ally
    SPECIAL = "Special"  # learned only with a GM's leave


@dataclass(frozen=True)
class Tier:
    """One level of a teleport. Each past the first takes one more slot (R11)."""

    name: str
    trips: int  # to any location, each Quarter
    passengers: int | None  # None is any number
    crosses: bool  # between the living Universe and the Afterlife
    follows_ki: bool = False  # also goes to any Power Level that can be sensed
    carries: int = 0  # the Knocked Out taken along when fleeing


@dataclass(frozen=True)
class Technique:
    slug: str
    name: str
    kind: Kind
    action: str
    cost: str
    description: str
    damage: str = ""
    requires: tuple[str, ...] = ()  # slugs
    slots: int = 1
    tags: tuple[Tag, ...] = ()
    rulings: tuple[str, ...] = ()
    tiers: tuple[Tier, ...] = ()


CATALOGUE: dict[str, Technique] = {}


def slug_of(name: str) -> str:
    """`Predator's Eye` is `predators-eye`."""
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", name.strip().lower()))
