"""What one firing does, for every way that its dice can fall."""

from dragonworld.rules.dragon_world.attacks.stance import after_dr, after_temp_hp, unpierced
from dragonworld.rules.dragon_world.odds.blows import Throw
from dragonworld.rules.dragon_world.state import Attack
from dragonworld.rules.spread import spread, total_of

# The damage that reaches HP, the Temp HP that is left, whether any got past DR, and the chance of that.
Row = tuple[int, int, bool, float]


def riders_damage(attack: Attack, critical: bool, hp: int, max_hp: int) -> int:
    amount = 0
    for rider in attack.riders:
        amount += rider.extra_damage(hp, max_hp, critical)
    return amount


def rows(attack: Attack, throw: Throw, critical: bool, dr: int, temp_hp: int) -> list[Row]:
    dice, flat = throw
    found = []
    for rolled, chance in spread(dice):
        past_dr = after_dr(attack, rolled + flat, dr)
        found.append((*after_temp_hp(attack, past_dr, temp_hp, critical), past_dr > 0, chance))
    return found


class Table:
    """The sums of `rows`. DR takes the same amount from any hit, so most need only their dice's tails."""

    __slots__ = ("dice", "listed", "mean", "past_dr", "shift")

    def __init__(self, attack: Attack, throw: Throw, critical: bool, dr: int, temp_hp: int) -> None:
        self.dice = total_of(throw[0])
        self.shift = throw[1] - unpierced(attack, dr) if dr else throw[1]
        self.past_dr, excess = self.dice.tail(1 - self.shift)
        self.mean = self.past_dr + excess
        self.listed = rows(attack, throw, critical, dr, temp_hp) if temp_hp else None
        if self.listed:
            self.mean = sum([damage * chance for damage, _, _, chance in self.listed])

    def at_least(self, damage: int) -> float:
        if damage <= 0:
            return 1
        if self.listed:
            return sum([chance for dealt, _, _, chance in self.listed if dealt >= damage])
        needed = damage - self.shift
        return 0 if needed > self.dice.highest else self.dice.tail(needed)[0]
