"""What a study stores. It imports nothing of Django, so a process that only plays fights starts quickly."""

from typing import Literal

from msgspec import Struct

from dragonworld.rules.dice import Roll
from dragonworld.rules.moves import Command, Entrant

RED, BLUE = SIDES = ("Red", "Blue")
DRAW = "Draw"

First = Literal["either", "Red", "Blue"]


class Fighter(Struct, frozen=True):
    id: str
    name: str
    side: str
    character: int


class Point(Struct, frozen=True):
    """One version of the matchup. A study without a sweep has just one."""

    label: str
    tick: str = ""  # the label, short enough for an axis
    place: float = 0.5  # along that axis, from 0 to 1


class Design(Struct, frozen=True):
    game: str
    fighters: list[Fighter]
    level: str
    first: First
    seed: int
    fights: int  # at each point
    points: list[Point]
    swept: str = ""  # what differs between the points
    side: str = RED  # of the fighter in whom it differs
    joined: bool = True  # they lie on a scale, so a line between them means something

    def names(self, side: str) -> str:
        return " and ".join(fighter.name for fighter in self.fighters if fighter.side == side)


class Recording(Struct, frozen=True):
    lineup: list[Entrant]
    house: dict[str, object]
    opening: list[Roll]
    commands: list[tuple[Command, list[Roll]]]
