"""The damage and defence tables. A row is the attacker's power over the defender's: 0 is below 1, 5 is 5+."""

from fractions import Fraction
from functools import lru_cache

from dragonworld.rules.board import Sum, Term
from dragonworld.rules.ruleset import Values
from dragonworld.rules.shared.play import added, total

LOSSES = (Fraction(1, 6), Fraction(1, 3), Fraction(1, 2), Fraction(2, 3))
SLOW_KILL, VAPORIZED = 4, 5
HIGHEST_ROW_THAT_WORKS = {"block": 1, "dodge": 1, "parry": 2, "reflect": 0}


@lru_cache(maxsize=4096)
def exact(text: str) -> Fraction:
    """A number as the state keeps it. Reading one is slow, and the same few come up again and again."""
    return Fraction(text)


def row(label: str, ratio: Fraction, house: Values, *shifts: Term) -> Sum:
    kept = start = min(VAPORIZED, int(ratio + (Fraction(1, 2) if house["rows"] == "nearest" else 0)))
    for step in [added(shifts)] if house["sum_shifts"] else [shift.value for shift in shifts]:
        kept = max(0, min(VAPORIZED, kept + step))
    moved = total(label, *shifts, Term("to stay on the table", kept - start - added(shifts)))
    return Sum(label, kept, (Term(f"for a ratio of {odds(ratio)}", start), *moved.terms))


def odds(ratio: Fraction) -> str:
    """As the tables print one, with the smaller side as 1."""
    return f"1 to {show(1 / ratio)}" if 0 < ratio < 1 else f"{show(ratio)} to 1"


def result(damage_row: int) -> str:
    if damage_row < SLOW_KILL:
        return f"lose {LOSSES[damage_row]} of your power"
    return "suffer a slow kill" if damage_row == SLOW_KILL else "are vaporized"


def show(number: Fraction) -> str:
    """To two decimal places, cut short and never rounded up, so that 1.999 does not read as row 2."""
    whole, hundredths = divmod(abs(number.numerator) * 100 // number.denominator, 100)
    if not (whole or hundredths) and number.numerator > 0:
        return "under 0.01"
    return f"{'-' * (number.numerator < 0)}{whole:,}{f'.{hundredths:02}'.rstrip('0').rstrip('.')}"
