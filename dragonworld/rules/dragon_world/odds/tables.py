"""What one firing does, for every way that its dice can fall."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from operator import mul

from msgspec.structs import replace

from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.attacks.stance import after_dr, after_temp_hp, raw_terms
from dragonworld.rules.dragon_world.odds.blows import PROPERTIES, Throw, Traits
from dragonworld.rules.dragon_world.odds.spread import Spread, spread
from dragonworld.rules.dragon_world.state import Attack, Firing, total

# The damage that reaches HP, the Temp HP that is left, whether any got past DR, and the chance of that.
Row = tuple[int, int, bool, float]

NO_DICE = Firing(())


@lru_cache(maxsize=1024)
def attack_of(traits: Traits) -> Attack:
    return replace(
        Attack("", "", "", riders=traits.riders), **dict(zip(PROPERTIES, traits.properties, strict=True))
    )


def riders_damage(attack: Attack, critical: bool, hp: int, max_hp: int) -> int:
    return total(raw_terms(attack, NO_DICE, critical, hp, max_hp)) if attack.riders else 0


def rows(attack: Attack, throw: Throw, critical: bool, dr: int, temp_hp: int) -> list[Row]:
    dice, flat = throw
    found = []
    for rolled, chance in spread(dice):
        past_dr = after_dr(attack, rolled + flat, dr)
        found.append((*after_temp_hp(attack, past_dr, temp_hp, critical), past_dr > 0, chance))
    return found


class Tails:
    """Running sums from the top of a spread down, from which a chance or a mean is read without a loop."""

    __slots__ = ("chances", "sums", "totals")

    def __init__(self, amounts: Spread) -> None:
        self.totals, chances = zip(*amounts, strict=True)
        self.chances: list[float] = [*accumulate(chances[::-1], initial=0.0)][::-1]
        self.sums: list[float] = [*accumulate(map(mul, self.totals[::-1], chances[::-1]), initial=0.0)][::-1]


@lru_cache(maxsize=1024)
def tails(dice: tuple[Pool, ...]) -> Tails:
    return Tails(spread(dice))


class Table:
    """The sums of `rows`. DR takes the same amount from any hit, so most need only their dice's tails."""

    __slots__ = ("mean", "past_dr", "shift", "tails")

    def __init__(self, attack: Attack, throw: Throw, critical: bool, dr: int, temp_hp: int) -> None:
        dice, flat = throw
        self.tails, self.shift = tails(dice), flat + after_dr(attack, abs(dr), dr) - abs(dr)
        hurts = bisect_left(self.tails.totals, 1 - self.shift)
        self.past_dr = self.tails.chances[hurts]
        if temp_hp:
            outcomes = rows(attack, throw, critical, dr, temp_hp)
            self.tails, self.shift = Tails(tuple([(row[0], row[3]) for row in outcomes])), 0
            hurts = 0
        self.mean = self.tails.sums[hurts] + self.shift * self.tails.chances[hurts]

    def at_least(self, damage: int) -> float:
        return self.tails.chances[bisect_left(self.tails.totals, damage - self.shift)] if damage > 0 else 1
