"""Strike, Dodge and Wound are written as dice: `1d10 + 1d4(T) + 2(bT) + 5`."""

import re
from functools import lru_cache
from unicodedata import normalize

from dragonworld.rules.dice import Pool
from dragonworld.rules.errors import Invalid

MOST_DICE = 200
MOST_SIDES = 1000
PART = re.compile(r"([-+])(?:([0-9]{0,3})d([0-9]{1,4})|([0-9]{1,12}))(?:\((b?t)\))?")


@lru_cache(maxsize=1024)
def read(formula: str, tier: int, base_tier: int) -> tuple[Pool, ...]:
    """The formula's parts, with (T) and (bT) multiplied out. A flat part is a pool of no dice."""
    text = re.sub("[−–—]", "-", normalize("NFKC", formula).strip().lower())
    # Only a space between two numbers is kept, and refused: `1d10 5` is not a d105.
    text = re.sub(r"\s*([-+()d])\s*", r"\1", text).replace("+-", "-")
    text = text if text.startswith(("+", "-")) else f"+{text}"
    if PART.sub("", text):
        raise Invalid("write dice and numbers joined by + or -, such as 1d10 + 1d4(T) + 5.")
    pools = []
    for sign, dice, sides, flat, scale in PART.findall(text):
        times = {"": 1, "t": tier, "bt": base_tier}[scale]
        if flat:
            pools.append(Pool(0, 0, int(sign + flat) * times))
        elif sign == "-" or int(dice or 1) < 1 or not 2 <= int(sides) <= MOST_SIDES:
            raise Invalid(f"dice are added, one or more at a time, and have 2 to {MOST_SIDES:,} sides.")
        else:
            pools.append(Pool(int(dice or 1) * times, int(sides)))
    return tuple(pools)


def spell(pools: tuple[Pool, ...]) -> str:
    flat = sum(pool.flat for pool in pools)
    dice = "+".join(str(pool) for pool in pools if pool.count)
    return f"{dice}{flat:+,}" if dice and flat else dice or f"{flat:,}"
