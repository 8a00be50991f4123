"""When to gather a Spirit Bomb, give it Ki and throw it."""

from collections.abc import Callable
from typing import TypeGuard

from msgspec import structs

from dragonworld.rules.dragon_world.actions import STANDARD_ACTIONS, Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.bot import worth
from dragonworld.rules.dragon_world.bot.options import Offered
from dragonworld.rules.dragon_world.bot.outlook import Judge
from dragonworld.rules.dragon_world.bot.volleys import in_force, supposing
from dragonworld.rules.dragon_world.moves import Move
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.techniques.charges import (
    BOMB,
    LEAST_GATHERING,
    Charge,
    SpiritBomb,
    charge_of,
)
from dragonworld.rules.moves import Command

PATIENCE = 0.85  # what it is worth if thrown a turn later
GIVEN_KI = 0.35  # what a point does in an ally's bomb


def is_throw(move: Move) -> TypeGuard[AttackMove]:
    return isinstance(move, AttackMove) and isinstance(move.offense, SpiritBomb)


class Bomb:
    """The bot's own, aimed at its quarry."""

    def __init__(self, judge: Judge, now: Situation) -> None:
        self.judge, self.now, self.quarry = judge, now, now.fight.body(judge.quarry)
        self.charge = charge_of(now.user, BOMB) or Charge(BOMB, count=0)
        self.throw = next(filter(is_throw, now.user.build.moves[SpiritBomb.slug]))

    def blow(self, actions: int = 0, ki: int = 0) -> tuple[float, float]:
        """With this much more put into it."""
        user, charge = self.now.user, self.charge
        grown = structs.replace(charge, count=charge.count + actions, ki=charge.ki + ki)
        with supposing(user, [grown, *user.effects]):
            return worth.blow(self.throw.plans(self.now, {"at": self.quarry.id})[0], self.quarry)

    def harm(self, actions: int = 0, ki: int = 0) -> float:
        if self.charge.count + actions < LEAST_GATHERING:
            return 0
        return self.judge.harm(self.quarry, *self.blow(actions, ki))

    def an_action(self) -> float:
        """What each further Action adds, up to the best size that it can hope to reach."""
        turns, as_it_is = 0 if self.judge.in_danger else round(self.judge.turns), self.harm()
        sizes = [self.now.standard + STANDARD_ACTIONS * turn for turn in range(turns + 1)]
        return max([(PATIENCE**turn * self.harm(size) - as_it_is) / size for turn, size in enumerate(sizes)])

    def ripe(self) -> bool:
        """Whether it can finish the quarry, or cannot wait, or would gain less in a turn than attacks do."""
        judge, user, quarry = self.judge, self.now.user, self.quarry
        if judge.in_danger or self.blow(ki=user.ki)[1] >= quarry.hp - judge.waiting[quarry.id]:
            return True
        volley = judge.volleys.of(user, in_force(user, 1), quarry, quarry.effects)
        staple = volley.staple.worth - worth.KI * volley.staple.ki if volley.staple.ki <= user.ki else 0
        attacks = STANDARD_ACTIONS * max(staple, volley.basic.worth)
        return PATIENCE * self.harm(STANDARD_ACTIONS) - self.harm() <= attacks


def spare_ki(judge: Judge, user: Fighter, does: Callable[[int], float]) -> int:
    amounts = [user.ki * quarters // 4 for quarters in range(5)]
    return max(amounts, key=lambda ki: does(ki) - judge.spending(user, ki))


def give_or_throw(judge: Judge, now: Situation, offers: list[Offered]) -> Command | None:
    """What is left to do with a bomb once the turn's Actions are spent."""
    user, gifts = now.user, [one for one in offers if one.move.mode == "give"]  # its own bomb's is first
    throw = next((one for one in offers if is_throw(one.move)), None)
    if throw and (bomb := Bomb(judge, now)).ripe():
        if ki := spare_ki(judge, user, lambda ki: bomb.harm(ki=ki)):
            return gifts[0].command(user.id, amount=ki)
        return throw.command(user.id, **throw.aims(judge.ranks)[0])
    for gift in gifts:
        if gift.targets and (ki := spare_ki(judge, user, lambda ki: GIVEN_KI * ki)):
            return gift.command(user.id, amount=ki)
    return None
