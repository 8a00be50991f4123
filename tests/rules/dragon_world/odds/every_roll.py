"""The engine's real outcomes: the same commands played once for every way that the dice can fall."""

import sys
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import icepool
import msgspec

from dragonworld.rules import spread
from dragonworld.rules.dice import Dice
from dragonworld.rules.dragon_world import RULESET, odds


class TooManyWays(Exception):
    pass


CACHES = [
    thing
    for name, module in list(sys.modules.items())
    if name.startswith((odds.__name__, spread.__name__))
    for thing in vars(module).values()
    if hasattr(thing, "cache_clear") and thing.__module__ == name
]


def forget():
    """Empty every cache of the odds."""
    for cached in CACHES:
        cached.cache_clear()


@contextmanager
def few_faces(random):
    """Dice that show only some of their faces, for the odds and the engine alike, so that every roll of a
    whole turn can be played."""
    kept = {sides: (1, sides) for sides in (4, 6, 8, 12)}
    kept |= {10: (1, random.randint(5, 9), 10), 20: (1, random.randint(2, 10), random.randint(11, 19), 20)}
    forget()
    with patch.object(spread, "faces", kept.get):
        yield
    forget()


@cache
def throws(count, faces, sides):
    """One throw for each total, or for each best face of d20s, with its chance."""
    pool = icepool.Die(faces).pool(count)
    die = pool.highest(1).sum() if sides == 20 else pool.sum()
    return [((total, *[0] * (count - 1)), ways / die.denominator()) for total, ways in die.items()]


class Path(Dice):
    def __init__(self, turnings):
        super().__init__()
        self.turnings, self.widths, self.chance = turnings, [], 1.0

    def throw(self, count, sides, purpose):
        ways = throws(count, tuple(spread.faces(sides)), sides)
        if len(self.widths) == len(self.turnings):
            self.turnings.append(0)
        faces, chance = ways[self.turnings[len(self.widths)]]
        self.widths.append(len(ways))
        self.chance *= chance
        return faces


def expected(state, play, most=400):
    """The mean of each number that `play(state, dice)` returns. One that is ever None is left out."""
    saved, turnings, sums, unknown = msgspec.msgpack.encode(state), [], {}, set()
    for _ in range(most):
        dice = Path(turnings)
        for name, value in play(msgspec.msgpack.decode(saved, type=RULESET.state_type), dice).items():
            if value is None:
                unknown.add(name)
            else:
                sums[name] = sums.get(name, 0) + value * dice.chance
        while turnings and turnings[-1] + 1 == dice.widths[len(turnings) - 1]:
            turnings.pop()
        if not turnings:
            return {name: value for name, value in sums.items() if name not in unknown}
        turnings[-1] += 1
    raise TooManyWays
