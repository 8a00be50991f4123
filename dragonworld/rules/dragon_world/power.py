"""Power Level and League. Everything is exact until the one rounding at the end (R6)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import prod

from dragonworld.rules.board import Term
from dragonworld.rules.dragon_world.gear import Gear
from dragonworld.rules.dragon_world.house import DEFAULT, House
from dragonworld.rules.dragon_world.sheet import Sheet
from dragonworld.rules.dragon_world.state import Character, Fight, Fighter, total

CRIPPLED_PERCENT, SEVERED_PERCENT = -10, -20  # for each limb (R110)


def added(factors: Iterable[Fraction]) -> Fraction:
    """×2 and ×3 make ×5. Only multipliers above 1 are summed (E19), so one below 1 scales the sum."""
    factors = tuple(factors)
    return Fraction(sum(f for f in factors if f > 1) or 1) * prod(f for f in factors if f < 1)


@lru_cache(maxsize=1024)
def transformation(forms: tuple[Gear, ...]) -> Fraction:
    """Sum the latest plain form and those that add, then apply those that multiply (R13)."""
    plain = [form for form in forms if form.stacking == "none"]
    summed = added(form.factor for form in forms if form.stacking == "add" or form in plain[-1:])
    return summed * prod(form.factor for form in forms if form.stacking == "multiply")


def forms_of(fighter: Fighter) -> tuple[Gear, ...]:
    forms = fighter.build.forms
    for effect in fighter.effects:
        if form := effect.form():
            forms += (form,)
    return forms


def base_power(fighter: Fighter) -> int:
    return int(fighter.character.power_level * fighter.build.base_multiplier)


def percent_terms(fighter: Fighter) -> list[Term]:
    """What moves Current Power Level away from the Transformed one. These add up (R12)."""
    terms = [*fighter.build.percents]
    for effect in fighter.effects:
        if percent := effect.power():
            terms.append(Term(effect.name, percent))
    if fighter.crippled:
        terms.append(Term("Crippled", CRIPPLED_PERCENT * len(fighter.crippled)))
    for limb in fighter.severed:
        tail = limb == "tail"
        terms.append(Term("Severed", -fighter.fight.house.severed_tail_penalty if tail else SEVERED_PERCENT))
    return terms


def true_power(fighter: Fighter) -> int:
    """Current Power Level, were nothing suppressed."""
    above, below = fighter.build.base_ratio
    if forms := forms_of(fighter):
        times, over = transformation(forms).as_integer_ratio()
        above, below = above * times, below * over
    if fighter.character.split:
        below *= 2  # R84
    percent = 100 + total(percent_terms(fighter))
    return max(1, fighter.character.power_level * above * percent // (below * 100))


def current_power(fighter: Fighter) -> int:
    power = true_power(fighter)
    return power if fighter.suppressed is None else min(power, fighter.suppressed)


def at_rest(sheet: Sheet, house: House = DEFAULT) -> tuple[int, int]:
    """Base and Current Power Level outside a fight, with nothing suppressed."""
    fighter = Fighter("", "", "", 1, 0, crippled=sheet.crippled, severed=sheet.severed)
    Fight(house, [Character("", "", "", sheet, sheet.power_level)], [fighter])  # links the two
    return base_power(fighter), true_power(fighter)


def league(power: int, other: int) -> int:
    """The League of one Power Level over another; 0 for the weaker (R14)."""
    if power >= 2 * other:
        return power // other
    return 1 if 2 * power >= 3 * other else 0


def leagues(fighter: Fighter, other: Fighter) -> tuple[int, int]:
    """The fighter's League over the other, and the other's over them."""
    mine, theirs = current_power(fighter), current_power(other)
    return league(mine, theirs), league(theirs, mine)


def league_over(fighter: Fighter, other: Fighter) -> int:
    return league(current_power(fighter), current_power(other))
