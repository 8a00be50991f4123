"""What one firing does, for every way that its dice can fall."""

from functools import lru_cache
from itertools import accumulate

from dragonworld.rules.dragon_world.attacks.stance import after_dr, after_temp_hp, raw_terms
from dragonworld.rules.dragon_world.odds.blows import Throw, Traits
from dragonworld.rules.dragon_world.odds.spread import spread
from dragonworld.rules.dragon_world.state import Attack, Firing, total

NO_DICE = Firing(())


class Table:
    """Damage rises with the dice, so the rows are in order of it."""

    __slots__ = ("damages", "mean", "past_dr", "rows", "tail")

    def __init__(self, attack: Attack, throw: Throw, critical: bool, dr: int, temp_hp: int) -> None:
        dice, flat = throw
        # The damage that reaches HP, the Temp HP that is left, whether any got past DR, and the chance.
        self.rows: list[tuple[int, int, bool, float]] = []
        self.mean = self.past_dr = 0.0
        for rolled, chance in spread(dice):
            damage = past = after_dr(attack, rolled + flat, dr)
            left = 0
            if temp_hp:
                damage, left = after_temp_hp(attack, past, temp_hp, critical)
            self.rows.append((damage, left, past > 0, chance))
            self.mean += damage * chance
            if past:
                self.past_dr += chance
        self.damages = [row[0] for row in self.rows]
        self.tail = [*accumulate([row[3] for row in reversed(self.rows)], initial=0.0)][::-1]


@lru_cache(maxsize=1024)
def attack_of(traits: Traits) -> Attack:
    return Attack(*traits)


@lru_cache(maxsize=4096)
def table(traits: Traits, throw: Throw, critical: bool, dr: int, temp_hp: int) -> Table:
    return Table(attack_of(traits), throw, critical, dr, temp_hp)


def riders_damage(attack: Attack, critical: bool, hp: int, max_hp: int) -> int:
    return total(raw_terms(attack, NO_DICE, critical, hp, max_hp)) if attack.riders else 0
