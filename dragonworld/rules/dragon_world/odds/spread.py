"""How dice fall."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

from dragonworld.rules.dice import Pool

Spread = tuple[tuple[int, float], ...]  # each total, from the lowest up, with its chance

HIGHEST_TOTAL = 500


class OutOfReach(Exception):
    """Too many outcomes to count while someone waits."""


def faces(sides: int) -> Sequence[int]:
    return range(1, sides + 1)


@lru_cache(maxsize=1024)
def outline(pools: tuple[Pool, ...]) -> tuple[int, int, float]:
    """The lowest, highest and mean total of these dice. Here and below, their flat amounts are left out."""
    lowest, highest, mean = 0, 0, 0.0
    for pool in pools:
        count, shown = pool.count, faces(pool.sides)
        lowest += count * shown[0]
        highest += count * shown[-1]
        mean += count * sum(shown) / len(shown)
    if highest > HIGHEST_TOTAL:
        raise OutOfReach
    return lowest, highest, mean


@lru_cache(maxsize=1024)
def ways(pools: tuple[Pool, ...]) -> tuple[int, int, int]:
    """A long integer whose digits count the ways to throw each total, their width in bits, and their sum.

    Multiplying two such integers adds their dice. A digit has room for the sums that `tail` takes.
    """
    throws, highest = 1, outline(pools)[1]
    for pool in pools:
        throws *= len(faces(pool.sides)) ** pool.count
    digits, width = 1, (throws * (highest + 2)).bit_length()
    for pool in pools:
        die = 0
        for face in faces(pool.sides):
            die |= 1 << width * face
        digits *= die**pool.count
    return digits, width, throws


@lru_cache(maxsize=1024)
def spread(pools: tuple[Pool, ...]) -> Spread:
    (lowest, highest, _), (digits, width, throws) = outline(pools), ways(pools)
    nine, totals = (1 << width) - 1, range(lowest, highest + 1)
    return tuple([(total, count / throws) for total in totals if (count := digits >> width * total & nine)])


@lru_cache(maxsize=8192)
def tail(pools: tuple[Pool, ...], least: int) -> tuple[float, float]:
    """The chance that these dice reach a total, and their mean excess over it, which is 0 if they don't."""
    lowest, highest, mean = outline(pools)
    if least <= lowest:
        return 1.0, mean - least
    if least > highest:
        return 0.0, 0.0
    # Casting out nines: modulo nine squared, a digit in place k is itself and k times itself in nines.
    digits, width, throws = ways(pools)
    nine = (1 << width) - 1
    excess, count = divmod((digits >> width * least) % (nine * nine), nine)
    return count / throws, excess / throws


def best_d20(count: int, will_do: Callable[[int], bool]) -> float:
    """The chance that the best of these d20s will do. If a face will, so must all above it."""
    throws = len(shown := faces(20)) ** count
    return float((throws - bisect_left(shown, True, key=will_do) ** count) / throws)


def reaches(dice: Spread, least: int) -> float:
    return sum([chance for total, chance in dice if total >= least])
