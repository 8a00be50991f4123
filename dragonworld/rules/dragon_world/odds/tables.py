"""What one firing does, for every way that its dice can fall."""

from functools import lru_cache
from itertools import compress

from dragonworld.rules.dragon_world.attacks.stance import after_dr, after_temp_hp, raw_terms
from dragonworld.rules.dragon_world.odds.blows import PROPERTIES, Throw, Traits
from dragonworld.rules.dragon_world.odds.spread import Spread, reaches, spread, total_of
from dragonworld.rules.dragon_world.state import Attack, Firing, total

# The damage that reaches HP, the Temp HP that is left, whether any got past DR, and the chance of that.
Row = tuple[int, int, bool, float]

NO_DICE = Firing(())


@lru_cache(maxsize=1024)
def attack_of(traits: Traits) -> Attack:
    attack = Attack("", "", "", riders=traits.riders)
    for name in compress(PROPERTIES, traits.properties):
        setattr(attack, name, True)
    return attack


def riders_damage(attack: Attack, critical: bool, hp: int, max_hp: int) -> int:
    return total(raw_terms(attack, NO_DICE, critical, hp, max_hp)) if attack.riders else 0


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
        self.dice, flat = total_of(throw[0]), throw[1]
        self.shift = flat + after_dr(attack, abs(dr), dr) - abs(dr)
        self.past_dr, excess = self.dice.tail(1 - self.shift)
        self.mean = self.past_dr + excess
        self.listed: Spread = ()
        if temp_hp:
            self.listed = tuple([(row[0], row[3]) for row in rows(attack, throw, critical, dr, temp_hp)])
            self.mean = sum([damage * chance for damage, chance in self.listed])

    def at_least(self, damage: int) -> float:
        if damage <= 0:
            return 1
        return reaches(self.listed, damage) if self.listed else self.dice.tail(damage - self.shift)[0]
