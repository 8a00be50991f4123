"""The strong bot's win rates in mirror matches, with the seats swapped. A draw counts as no win.

The bot's weights were chosen on seeds below 100,000. Never tune it on these.
"""

from time import process_time

from dragonworld.rules.simulation import Tally
from tests.rules.dragon_world.mirrors import KINDS, contest

NEEDS_SERVER = False
FIRST_SEED = 1_000_000
FIGHTS = 2_000
TARGETS = {"random": 0.95, "easy": 0.65}


def run(bench):
    builds = (40 if bench.quick else FIGHTS) // 2 // len(KINDS)
    for weaker, target in TARGETS.items():
        whole, rates, began = Tally(), [], process_time()
        for number, (name, kind) in enumerate(KINDS.items()):
            first = FIRST_SEED + number * builds
            whole.add(tally := contest(("strong", weaker), *kind, range(first, first + builds)))
            rates.append(f"{name} {tally.wins['strong'] / tally.fights:.1%}")
        rate, each = whole.wins["strong"] / whole.fights, (process_time() - began) / whole.fights
        bench.note(
            f"Strong bot against {weaker}: {rate:.1%} of {whole.fights:,} fights won ({', '.join(rates)}), "
            f"{whole.draws} drawn, {each * 1000:.0f} ms a fight; at least {target:.0%}",
            met=rate >= target or bench.quick,
        )
