"""The action economy: what the fighter whose turn it is has left, and what a move is paid with."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from dragonworld.rules.asks import Answer, Ask, Pick
from dragonworld.rules.dragon_world.state import Attack, Fighter, Turn
from dragonworld.rules.errors import Refused

STANDARD_ACTIONS = 2

# What an effect can take away.
Need = Literal["standard", "extra", "reaction", "free", "bonus", "equipment", "sensing", "fleeing", "chasing"]


class Bar(Struct, frozen=True, gc=False):
    """Why a move cannot be made, with the rulings that say so."""

    reason: str
    rulings: str = ""

    def refusal(self) -> Refused:
        return Refused(self.reason, *self.rulings.split())


class Variant(Struct, frozen=True, gc=False):
    """One button of a move: the answers that it gives, and those that it asks for."""

    given: tuple[tuple[str, Answer], ...] = ()
    asks: tuple[Ask, ...] = ()
    note: str = ""  # follows the move's name
    detail: str = ""  # comes before the move's description


Variants = Sequence[Variant] | Bar

NO_TARGET = Bar("There is nobody to use it on.")
NO_STANDARD = Bar("No Standard Action is left this turn.", "R29")
TOO_FEW_STANDARD = Bar("It takes two Standard Actions, and only one is left.", "R29 R116")
EXTRA_SPENT = Bar("The Extra Action has been used this turn.", "R26")
REACTION_SPENT = Bar("The Reaction has been used this turn.", "R21")
FREE_SPENT = Bar("The free attack has been used this turn.", "R48")
NOTHING_INCOMING = Bar("A Reaction needs an incoming attack.", "R21")


def aim(targets: Sequence[Fighter], nobody: Bar = NO_TARGET) -> Variants:
    """Ask for one of the targets, or name them if there is only one."""
    if len(targets) > 1:
        return (Variant((), (Pick(name="at", label="Target", choices=tuple([t.choice for t in targets])),)),)
    return (Variant((("at", targets[0].id),)),) if targets else nobody


class Situation:
    """One fighter's turn as it stands. Effects change it through their `restrict` hook."""

    def __init__(self, user: Fighter, turn: Turn) -> None:
        self.user, self.turn, self.fight = user, turn, user.fight
        self.uses = user.character.uses
        self.discount = user.build.ki_discount
        self.standard = STANDARD_ACTIONS - turn.standard
        self.most_standard = 99
        self.denied: dict[Need, Bar] = {}
        for effect in user.effects:
            effect.restrict(self)
        self.standard = min(self.standard, self.most_standard)

    def deny(self, bar: Bar, *needs: Need) -> None:
        for need in needs:
            self.denied.setdefault(need, bar)

    def price(self, ki: int) -> int:
        """What a listed Ki cost comes to after Intelligence (R5)."""
        return ki - self.discount if ki > self.discount else 0

    def unaffordable(self, price: int) -> Bar | None:
        ki = self.user.ki
        return Bar(f"It costs {price} Ki, and only {ki} is left.", "R8") if price > ki else None

    @cached_property
    def enemies(self) -> list[Fighter]:
        side = self.user.side
        return [
            other for other in self.fight.fighters if other.side != side and other.condition == "fighting"
        ]

    @cached_property
    def allies(self) -> list[Fighter]:
        """Other characters on the same side, so never one's own copies (R62)."""
        side, own = self.user.side, self.user.of
        return [
            other
            for other in self.fight.fighters
            if other.side == side and other.of != own and other.condition == "fighting"
        ]

    def may_attack(self, other: Fighter) -> bool:
        return "chasing" not in self.denied or not any(effect.runs for effect in other.effects)

    @cached_property
    def foes(self) -> list[Fighter]:
        """The enemies who may be attacked."""
        return list(filter(self.may_attack, self.enemies)) if "chasing" in self.denied else self.enemies

    def aim_attack(self, targets: Sequence[Fighter]) -> Variants:
        return aim(targets, self.denied.get("chasing", NO_TARGET))

    @cached_property
    def at_a_foe(self) -> Variants:
        return self.aim_attack(self.foes)

    @cached_property
    def at_an_ally(self) -> Variants:
        return aim(self.allies)

    @property
    def looming(self) -> list[Attack]:
        """Enemies' attacks on the planet."""
        return [a for a in self.fight.looming if self.fight.body(a.by).side != self.user.side]


class Payment:
    """What is spent to make a move. Its label heads a group of buttons."""

    label: str
    rank: int  # groups are listed from the lowest up
    quiet = False  # its moves are not listed while it is barred

    def bar(self, now: Situation) -> Bar | None:
        raise NotImplementedError

    def spend(self, now: Situation) -> None:
        raise NotImplementedError


class Action(Payment):
    def __init__(
        self,
        label: str,
        *,
        rank: int,
        standard: int = 0,
        extra: bool = False,
        reaction: bool = False,
        free: bool = False,
    ) -> None:
        self.label, self.rank = label, rank
        self.standard, self.extra, self.reaction, self.free = standard, extra, reaction, free

    def bar(self, now: Situation) -> Bar | None:
        turn, denied = now.turn, now.denied
        if self.standard and ("standard" in denied or now.standard < self.standard):
            return denied.get("standard", TOO_FEW_STANDARD if now.standard > 0 else NO_STANDARD)
        if self.extra and ("extra" in denied or turn.extra):
            return denied.get("extra", EXTRA_SPENT)
        if self.free and ("free" in denied or turn.free):
            return denied.get("free", FREE_SPENT)
        if self.reaction and ("reaction" in denied or turn.reaction):
            return denied.get("reaction", REACTION_SPENT)
        return None

    def spend(self, now: Situation) -> None:
        turn = now.turn
        turn.standard += self.standard
        turn.extra |= self.extra
        turn.reaction |= self.reaction
        turn.free |= self.free


class Response(Action):
    """The Reaction, spent on an incoming attack."""

    def bar(self, now: Situation) -> Bar | None:
        return super().bar(now) or (None if now.user.incoming else NOTHING_INCOMING)


STANDARD = Action("Standard Action", rank=2, standard=1)
TWO_STANDARD = Action("Two Standard Actions", rank=5, standard=2)
EXTRA = Action("Extra Action", rank=4, extra=True)
REACTION = Response("Reaction", rank=1, reaction=True)
FREE_ATTACK = Action("Free attack", rank=3, free=True)
NO_ACTION = Action("No Action", rank=6)
BONUS = Action("Bonus", rank=0)  # costs nothing and lapses soon, so it is listed first


class Upkeep(Struct, frozen=True):
    """What it takes to keep an effect up in step 1, and the word by which it is dropped."""

    word: str
    ki: int
    action: Action = NO_ACTION
