"""The exact chance that one roll reaches another."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from dragonworld.rules.dice import Pool
from dragonworld.rules.moves import Option

MOST_SIDES = 1000  # on all the dice of a contest together; past this a button shows no odds


@lru_cache(maxsize=256)
def chances_below(dice: tuple[int, ...]) -> tuple[float, ...]:
    """For each total from 0, the chance that dice of these sizes come to less."""
    spread = [1.0]
    for sides in dice:
        below = [0.0] * sides + [0.0, *accumulate(spread + [0.0] * (sides - 1))]
        spread = [(below[total + sides] - below[total]) / sides for total in range(len(spread) + sides)]
    return (0.0, *accumulate(spread[:-1]), 1.0)


def is_workable(*pools: Pool) -> bool:
    return sum(pool.count * pool.sides for pool in pools) <= MOST_SIDES


def reaches(mine: Sequence[Pool], theirs: Sequence[Pool], bonus: int) -> float:
    """The chance that my dice and a bonus come to at least what theirs do."""
    # Taking a die away is the same as adding it and taking away one more than its sides.
    needed = sum(p.count * (p.sides + 1) + p.flat for p in theirs) - sum(p.flat for p in mine) - bonus
    below = chances_below(tuple([pool.sides for pool in (*mine, *theirs) for _ in range(pool.count)]))
    return max(0.0, 1 - below[max(0, min(needed, len(below) - 1))])


def aimed_at(option: Option) -> list[str]:
    """The fighters whom an option is, or could be, aimed at."""
    if at := dict(option.given).get("at"):
        return list(at) if isinstance(at, tuple) else [str(at)]
    return [choice.value for ask in option.asks if ask.name == "at" for choice in getattr(ask, "choices", ())]
