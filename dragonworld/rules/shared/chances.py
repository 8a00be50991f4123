"""The exact chance that one roll reaches another."""

from collections.abc import Sequence

from dragonworld.rules.dice import Pool
from dragonworld.rules.moves import Option
from dragonworld.rules.spread import total_of


def reaches(mine: Sequence[Pool], theirs: Sequence[Pool], bonus: int) -> float:
    """The chance that my dice and a bonus come to at least what theirs do. May raise `OutOfReach`."""
    # Taking a die away is the same as adding it and taking away one more than its sides.
    needed = sum(p.count * (p.sides + 1) + p.flat for p in theirs) - sum(p.flat for p in mine) - bonus
    return total_of(tuple([pool for pool in (*mine, *theirs) if pool.count])).tail(needed)[0]


def aimed_at(option: Option) -> list[str]:
    """The fighters whom an option is, or could be, aimed at."""
    if at := dict(option.given).get("at"):
        return list(at) if isinstance(at, tuple) else [str(at)]
    return [choice.value for ask in option.asks if ask.name == "at" for choice in getattr(ask, "choices", ())]
