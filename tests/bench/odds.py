"""The exact odds on every attack button of a turn, beside icepool's for the same attacks. Both in CPU time.

Ours start from the fight's state. icepool is handed each attack's numbers, which is in its favour. No turn is
asked about twice.
"""

from statistics import median
from time import process_time

import icepool
from msgspec.msgpack import decode, encode

from dragonworld.rules.dragon_world import RULESET
from tests.rules.dragon_world.odds.every_roll import forget
from tests.rules.dragon_world.odds.positions import moments
from tests.rules.dragon_world.odds.second_opinion import agree, shots_of, worked_out

NEEDS_SERVER = False
FIRST_SEED = 10_000  # past those of the tests
STRETCH = 25  # turns that each side does in a row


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


def turns(seeds):
    """The first choice of each turn's step 5, in random duels."""
    for seed in seeds:
        taken = 0
        for state, prompt in moments(seed):
            if prompt.turn > taken and (shots := shots_of(state, prompt)):
                taken = prompt.turn
                yield decode(encode(state), type=RULESET.state_type), prompt, shots


def ours(state, prompt, cold):
    if cold:
        forget()
    return timed(RULESET.odds, state, prompt)


def run(bench):
    chosen = list(turns(range(FIRST_SEED, FIRST_SEED + (30 if bench.quick else 200))))
    for name, cold in (("caches kept from turn to turn", False), ("caches emptied for each turn", True)):
        forget()
        our_times, their_times = [], []
        for start in range(0, len(chosen), STRETCH):
            stretch = chosen[start : start + STRETCH]
            found = [ours(state, prompt, cold) for state, prompt, _ in stretch]
            for (figures, our_time), (*_, shots) in zip(found, stretch, strict=True):
                answers, their_time = icepools(shots, cold)
                assert all(agree(figures[key], answers[key]) for key in shots)
                our_times.append(our_time)
                their_times.append(their_time)
        bench.report(
            f"A turn's odds, {name}", median(our_times), median(their_times), "ms", "icepool", sooner=20
        )
