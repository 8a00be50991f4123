"""The exact odds on every attack button of a turn, beside icepool's for the same attacks. Both in CPU time.

Ours start from the fight's state. icepool is handed each attack's numbers, which is in its favour.
"""

from statistics import median
from time import process_time

import icepool

from dragonworld.rules.dragon_world import RULESET
from tests.rules.dragon_world.odds.every_roll import forget
from tests.rules.dragon_world.odds.positions import moments
from tests.rules.dragon_world.odds.second_opinion import agree, shots_of, worked_out

NEEDS_SERVER = False
FIRST_SEED = 10_000  # past those of the tests


def timed(work, *arguments):
    began = process_time()
    return work(*arguments), (process_time() - began) * 1000


def icepools(shots, cold):
    # icepool keeps a die's sums on the die, so new dice are its empty cache.
    d = (
        {sides: icepool.Die(range(1, sides + 1)) for sides in (4, 6, 8, 10, 12, 20)}.get
        if cold
        else icepool.d
    )
    return timed(lambda: {key: worked_out(shot, d) for key, shot in shots.items()})


def turns(seeds, cold):
    """Milliseconds for us and for icepool, at the first choice of each turn's step 5."""
    forget()
    for seed in seeds:
        measured = 0
        for state, prompt in moments(seed):
            if prompt.turn > measured and (shots := shots_of(state, prompt)):
                measured = prompt.turn
                if cold:
                    forget()
                figures, ours = timed(RULESET.odds, state, prompt)
                answers, theirs = icepools(shots, cold)
                assert all(agree(figures[key], answers[key]) for key in shots), (seed, prompt.turn)
                yield ours, theirs


def run(bench):
    seeds = range(FIRST_SEED, FIRST_SEED + (20 if bench.quick else 200))
    for name, cold in (("caches filled by earlier fights", False), ("every cache emptied first", True)):
        ours, theirs = map(median, zip(*turns(seeds, cold), strict=True))
        bench.report(f"A turn's odds, {name}", ours, theirs, "ms", "icepool", sooner=20)
