"""What a fighter may do, and what they chose."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from msgspec import Struct

from dragonworld.rules.asks import Answer, Ask, read_answers
from dragonworld.rules.errors import Invalid, Refused

GM = "@gm"  # stands where a fighter's id would; no id may hold an @

# Every game takes these four at any time, beside its own moves.
CONCEDE = "concede"  # by any standing body
TIMEOUT = "timeout"  # by the GM, with `at`: that body's character is knocked out for being late
JOIN = "join"  # by the GM, with an entrant
CALL = "call"  # by the GM, with `winner` (a side, or "" for a draw): the fight is over as it stands


class Entrant(Struct, frozen=True):
    """A character as they enter a fight. `sheet` has the same keys as a fighter in a fight script."""

    id: str
    name: str
    side: str
    sheet: dict[str, Any]


class Command(Struct, frozen=True, omit_defaults=True):
    by: str
    move: str
    answers: dict[str, Answer] = {}
    entrant: Entrant | None = None


class Option(Struct, frozen=True, gc=False):
    """One button. Every combination of answers to `asks` is legal; choices that depend on each other are
    offered as separate options, told apart by `given`."""

    move: str
    label: str
    group: str  # the heading that it sits under, such as the Action that it uses
    cost: str = ""
    detail: str = ""
    given: tuple[tuple[str, Answer], ...] = ()
    asks: tuple[Ask, ...] = ()
    flow: bool = False  # carries the turn on (start, resolve, end), so the page sets it apart

    @property
    def key(self) -> str:
        """Names this option among those of one prompt."""
        key = self.move
        for name, value in self.given:
            key += f";{name}={','.join(value) if isinstance(value, tuple) else value}"
        return key

    def command(self, by: str, answers: Mapping[str, Answer]) -> Command:
        merged = dict(self.given)
        for name, answer in answers.items():
            # A list can be part given and part asked: how an attack is paid for, and what boosts it.
            fixed = merged.get(name)
            merged[name] = (
                fixed + answer if isinstance(fixed, tuple) and isinstance(answer, tuple) else answer
            )
        return Command(by, self.move, merged)

    def sample(self, by: str, random: Random) -> Command:
        return self.command(by, {ask.name: ask.sample(random) for ask in self.asks})


class Barred(Struct, frozen=True, gc=False):
    """A move that stays visible, with the reason why it cannot be made now."""

    move: str
    label: str
    group: str
    reason: str
    rulings: tuple[str, ...] = ()


class Prompt(Struct, frozen=True):
    by: str  # the body that decides, or `GM` where the game leaves it to a referee
    entrant: str  # whose player decides; `GM` likewise
    turn: int  # grows by at least one whenever a new turn begins
    question: str
    options: list[Option]
    barred: list[Barred] = []
    automatic: Command | None = None  # there is nothing to decide, so a service may send this unasked


def admit(command: Command, options: Iterable[Option], barred: Iterable[Barred] = ()) -> dict[str, Any]:
    """The answers of a command that one of the options offers, defaults filled in. Otherwise `Refused`."""
    refusal = next((Refused(bar.reason, *bar.rulings) for bar in barred if bar.move == command.move), None)
    for option in options:
        given = dict(option.given)
        if option.move == command.move and all(command.answers.get(k, v) == v for k, v in given.items()):
            asked = {name: answer for name, answer in command.answers.items() if name not in given}
            try:
                return given | read_answers(option.asks, asked)
            except Invalid as error:
                refusal = Refused(error.reason)
    raise refusal or Refused("That is not one of the moves on offer now.")
