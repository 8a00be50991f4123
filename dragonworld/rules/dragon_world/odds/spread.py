"""How dice fall."""

from collections.abc import Sequence
from functools import lru_cache

from dragonworld.rules.dice import Pool

Spread = tuple[tuple[int, float], ...]  # each total, from the lowest up, with its chance

HIGHEST_TOTAL = 500


class OutOfReach(Exception):
    """Too many outcomes to count while someone waits."""


def faces(sides: int) -> Sequence[int]:
    return range(1, sides + 1)


@lru_cache(maxsize=1024)
def spread(pools: tuple[Pool, ...]) -> Spread:
    """The sum of these dice, without their flat amounts."""
    if sum([pool.count * pool.sides for pool in pools]) > HIGHEST_TOTAL:
        raise OutOfReach
    throws = 1
    for pool in pools:
        throws *= len(faces(pool.sides)) ** pool.count
    # A long integer holds the ways to throw each total as its digits, so multiplying two adds their dice.
    width, ways = throws.bit_length(), 1
    for pool in pools:
        ways *= sum([1 << width * face for face in faces(pool.sides)]) ** pool.count
    digit, totals = (1 << width) - 1, range(ways.bit_length() // width + 1)
    return tuple([(total, count / throws) for total in totals if (count := ways >> width * total & digit)])


@lru_cache(maxsize=8)
def best_d20(count: int) -> Spread:
    throws = len(shown := faces(20)) ** count
    return tuple([(face, ((below + 1) ** count - below**count) / throws) for below, face in enumerate(shown)])


def reaches(dice: Spread, least: int) -> float:
    return sum([chance for total, chance in dice if total >= least])
