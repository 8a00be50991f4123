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


class Total:
    """The sum of some dice, without their flat amounts. Most questions need only its range and mean."""

    __slots__ = ("counted", "highest", "lowest", "mean", "pools")

    def __init__(self, pools: tuple[Pool, ...]) -> None:
        lowest, highest, mean = 0, 0, 0.0
        for pool in pools:
            count, shown = pool.count, faces(pool.sides)
            lowest += count * shown[0]
            highest += count * shown[-1]
            mean += count * sum(shown) / len(shown)
        if highest > HIGHEST_TOTAL:
            raise OutOfReach
        self.pools, self.lowest, self.highest, self.mean = pools, lowest, highest, mean
        self.counted: tuple[int, int, int] | None = None

    def ways(self) -> tuple[int, int, int]:
        """A long integer whose digits count the ways to throw each total, their width in bits, and their sum.

        Multiplying two such integers adds their dice. A digit has room for the sums that `tail` takes.
        """
        if not self.counted:
            counts: dict[int, int] = {}
            throws = digits = 1
            for pool in self.pools:
                counts[pool.sides] = counts.get(pool.sides, 0) + pool.count
                throws *= len(faces(pool.sides)) ** pool.count
            width = (throws * (self.highest + 2)).bit_length()
            for sides, count in counts.items():
                die = 0
                for face in faces(sides):
                    die |= 1 << width * face
                digits *= die**count
            self.counted = digits, width, throws
        return self.counted

    def tail(self, least: int) -> tuple[float, float]:
        """The chance of reaching a total, and the mean excess over it, with falling short as 0."""
        if least <= self.lowest:
            return 1.0, self.mean - least
        if least > self.highest:
            return 0.0, 0.0
        # Casting out nines: modulo nine squared, a digit in place k is itself and k times itself in nines.
        digits, width, throws = self.counted or self.ways()
        nine = (1 << width) - 1
        excess, count = divmod((digits >> width * least) % (nine * nine), nine)
        return count / throws, excess / throws


@lru_cache(maxsize=1024)
def total_of(pools: tuple[Pool, ...]) -> Total:
    return Total(pools)


@lru_cache(maxsize=1024)
def spread(pools: tuple[Pool, ...]) -> Spread:
    dice = total_of(pools)
    digits, width, throws = dice.ways()
    nine, totals = (1 << width) - 1, range(dice.lowest, dice.highest + 1)
    return tuple([(total, count / throws) for total in totals if (count := digits >> width * total & nine)])


def best_d20(count: int, will_do: Callable[[int], bool]) -> float:
    """The chance that the best of these d20s will do. If a face will, so must all above it."""
    throws = len(shown := faces(20)) ** count
    return float((throws - bisect_left(shown, True, key=will_do) ** count) / throws)


def at_least(sides: int, face: int) -> float:
    """The chance that one die shows this face or a higher."""
    shown = faces(sides)
    return 1 - bisect_left(shown, face) / len(shown)
