"""Moves: what each asks of the fighter, the buttons that it offers, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from dragonworld.rules.asks import Answer
from dragonworld.rules.dice import Dice
from dragonworld.rules.dragon_world.actions import NO_ACTION, Bar, Need, Payment, Situation, Variants
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import ACT, REACT, Fighter
from dragonworld.rules.moves import Option

Answers = Mapping[str, Any]
Veto = Callable[[Situation], Bar | None]
Offer = Sequence[Option] | Bar

EITHER = (REACT, ACT)
TIMES = {1: "once", 2: "twice", 3: "three times"}
NO_ALLY = Bar("A Team technique needs a standing ally.", "R62")
NOT_MYSTIC = Bar("Only a Mystic can use it.", "R162")
ONCE_A_TURN = Bar("It works only once a turn.", "R27")


@cache
def used_up(times: int) -> Bar:
    return Bar(f"It works only {TIMES.get(times, f'{times} times')} a battle.")


@cache
def price_text(ki: int, hp: int = 0) -> str:
    return " and ".join(f"{amount} {unit}" for amount, unit in ((ki, "Ki"), (hp, "HP")) if amount)


def by_default(option: Option, answers: Answers) -> dict[str, Answer]:
    """All of a button's answers, with defaults for the questions that are not answered here."""
    defaults = {ask.name: default for ask in option.asks if (default := ask.default) is not None}
    return option.command("", {**defaults, **answers}).answers


class Use(Scene):
    """A move being made."""

    def __init__(self, now: Situation, dice: Dice, name: str, answers: Answers) -> None:
        super().__init__(now.fight, dice)
        self.now, self.user, self.name, self.answers = now, now.user, name, answers

    @property
    def target(self) -> Fighter:
        return self.fight.body(self.answers["at"])

    def tell(self, deed: str, at: Fighter | None = None) -> None:
        """Log what the user does."""
        self.say("move", f"{self.user.name} {deed}.", self.user, at)


class Move(ABC):
    """A command finds its move by slug, mode, the word in `with` that pays for it, and `using`."""

    slug: str
    name: str
    payment: Payment
    steps: tuple[int, ...]
    mode: str | None = None
    word: str | None = None
    using: str | None = None
    when: Veto | None = None  # while this objects, the move is not even listed
    ordered_targets = False

    @abstractmethod
    def offer(self, now: Situation) -> Offer:
        """Its buttons, given that its step has come and its payment can be made."""

    @abstractmethod
    def perform(self, use: Use) -> None: ...

    def needless(self, now: Situation, answers: Answers) -> dict[str, object]:
        """Answers that no button asks for but that hold for this move, so a command may spell them out."""
        return {}

    def objection(self, now: Situation, answers: Answers) -> Bar | None:
        """A reason, in the game's terms, why answers that no button takes are wrong."""
        return None


@dataclass(eq=False, kw_only=True)
class Deed(Move):
    """Any move but an attack."""

    slug: str
    name: str
    does: Callable[[Use], None]
    payment: Payment = NO_ACTION
    steps: tuple[int, ...] = (ACT,)
    mode: str | None = None
    ki: int = 0
    per_battle: int = 0
    per_turn: bool = False
    team: bool = False
    mystic: bool = False
    needs: tuple[Need, ...] = ()
    when: Veto | None = None
    unless: Veto | None = None
    variants: Callable[[Situation], Variants] | None = None
    detail: str = ""
    group: str = ""
    flow: bool = False

    def __post_init__(self) -> None:
        given = (("mode", self.mode),) if self.mode else ()
        group = self.group or self.payment.label
        self.buttons = [  # by the Ki discount
            (
                Option(
                    self.slug,
                    self.name,
                    group,
                    price_text(max(0, self.ki - off)),
                    self.detail,
                    given,
                    (),
                    self.flow,
                ),
            )
            for off in range(3)
        ]

    def bar(self, now: Situation) -> Bar | None:
        if self.team and not now.allies:
            return NO_ALLY
        if self.mystic and not now.user.has_tag("mystic"):
            return NOT_MYSTIC
        if self.per_battle and now.uses.get(self.slug, 0) >= self.per_battle:
            return used_up(self.per_battle)
        if self.per_turn and self.slug in now.turn.used:
            return ONCE_A_TURN
        for need in self.needs:
            if need in now.denied:
                return now.denied[need]
        if self.unless and (bar := self.unless(now)):
            return bar
        return now.unaffordable(now.price(self.ki)) if self.ki > now.user.ki else None

    def offer(self, now: Situation) -> Offer:
        if bar := self.bar(now):
            return bar
        if self.variants is None:
            return self.buttons[now.discount]
        variants = self.variants(now)
        if isinstance(variants, Bar):
            return variants
        [plain] = self.buttons[now.discount]
        return [
            Option(
                self.slug,
                f"{self.name}: {variant.note}" if variant.note else self.name,
                plain.group,
                plain.cost,
                variant.detail + self.detail,
                plain.given + variant.given,
                variant.asks,
                self.flow,
            )
            for variant in variants
        ]

    def perform(self, use: Use) -> None:
        now = use.now
        self.payment.spend(now)
        use.user.ki -= now.price(self.ki)
        if self.per_battle:
            use.user.character.count(self.slug)
        if self.per_turn:
            now.turn.used.append(self.slug)
        self.does(use)
