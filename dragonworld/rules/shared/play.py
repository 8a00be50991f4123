"""The parts from which a game builds its turns: menus of moves, steps that wait, and one command's work."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from msgspec import Struct

from dragonworld.rules.asks import Answer, Ask, Choice, Pick
from dragonworld.rules.board import Condition, Event, EventKind, Sum, Term, Threat
from dragonworld.rules.dice import Dice
from dragonworld.rules.moves import GM, Barred, Command, Option, admit
from dragonworld.rules.shared.state import Body, Fight

Act = Callable[..., None]  # takes the `Play`, then the move's answers by name
Given = tuple[tuple[str, Answer], ...]

FALLS: dict[Condition, str] = {
    "fighting": "is back in the fight",
    "knocked-out": "is out of the fight",
    "dead": "is dead",
    "fled": "has left the fight",
}


class Menu:
    """One decision. Its moves are both the buttons on the page and the check on a command."""

    def __init__(self, by: Body | None, question: str, *, automatic: bool = False) -> None:
        """With nobody named, the GM decides."""
        self.by, self.entrant = (by.id, by.entrant) if by else (GM, GM)
        self.question, self.automatic = question, automatic
        self.group = "Actions" if by else "Ruling"  # the heading for the moves that are offered next
        self.options: list[Option] = []
        self.barred: list[tuple[Given, Barred]] = []
        self.acts: dict[str, Act] = {}

    def offer(
        self,
        move: str,
        label: str,
        act: Act,
        *asks: Ask,
        cost: str = "",
        detail: str = "",
        given: Given = (),
        unless: str | None = None,
        flow: bool = False,
    ) -> None:
        """Offer a move, `unless` there is a reason against it. Options of one move share one `act`."""
        if unless:
            self.bar(move, label, unless, given)
        else:
            self.options.append(Option(move, label, self.group, cost, detail, given, asks, flow))
            self.acts[move] = act

    def bar(self, move: str, label: str, reason: str, given: Given = ()) -> None:
        self.barred.append((given, Barred(move, label, self.group, reason)))

    def lists(self, move: str) -> bool:
        return move in self.acts or any(bar.move == move for _, bar in self.barred)

    def admit(self, command: Command) -> tuple[Act, dict[str, Any]]:
        said = command.answers
        barred = (bar for given, bar in self.barred if all(said.get(k) == v for k, v in given))
        answers = admit(command, self.options, barred)
        return self.acts[command.move], answers


class Step(Struct, tag=True, tag_field="step", omit_defaults=True):
    """Something that must be settled before the turn goes on, such as a half-resolved attack."""

    closing: ClassVar[bool] = False  # still settled when only one side stands

    who: str

    def stands(self, fight: Fight[Any]) -> bool:
        """A step is dropped once those it concerns are out."""
        return bool(fight[self.who].standing)

    def menu(self, fight: Fight[Any]) -> Menu | None:
        """The decision that it waits on. With none, it is `run`."""
        return None

    def run(self, play: Play[Any]) -> None:
        pass

    def threats(self, fight: Fight[Any]) -> dict[str, Threat]:
        """What this step has coming at each fighter."""
        return {}


class Aimed(Step):
    """A step of one fighter against another."""

    at: str

    def stands(self, fight: Fight[Any]) -> bool:
        return bool(fight[self.who].standing and fight[self.at].standing)


class Play[F: Body]:
    """One command at work on a fight."""

    def __init__(self, fight: Fight[F], dice: Dice) -> None:
        self.fight, self.house, self.dice = fight, fight.house, dice
        self.events: list[Event] = []

    def say(
        self,
        kind: EventKind,
        text: str,
        *sums: Sum,
        by: Body | None = None,
        at: Body | None = None,
        amount: int = 0,
        move: str = "",
    ) -> None:
        """`move` is what dealt the `amount`."""
        self.events.append(
            Event(kind, text, by.entrant if by else "", at.entrant if at else "", amount, sums, move)
        )

    def roll(self, by: Body, sides: int, purpose: str, count: int = 1, label: str = "") -> Term:
        faces = self.dice.roll(count, sides, purpose, by.entrant)
        return Term(label or f"{count}d{sides}", sum(faces), sides, faces)

    def then(self, *steps: Step) -> None:
        """Put steps ahead of whatever else waits."""
        self.fight.agenda[:0] = steps

    def end_turn(self) -> None:
        self.fight.spent = True

    def fall(self, fighter: Body, condition: Condition, how: str = "") -> None:
        fighter.condition = condition
        self.say("fall", f"{fighter.name} {how or FALLS[condition]}.", at=fighter)


def added(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def total(label: str, *terms: Term) -> Sum:
    """Add terms up, leaving out the flat ones that are nothing."""
    return Sum(label, added(terms), tuple(t for t in terms if t.value or t.faces))


def choices(fighters: Iterable[Body]) -> tuple[Choice, ...]:
    return tuple([Choice(fighter.id, fighter.name) for fighter in fighters])


def target(fighters: Iterable[Body], label: str = "Target", name: str = "at") -> Pick:
    return Pick(name=name, label=label, choices=choices(fighters))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
