"""Decisions a second: list the options, pick one at random, apply it. Pokémon Showdown is the baseline.

Both sides are timed in CPU time, from a fight's first decision to its last.
"""

import shutil
import subprocess
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from platformdirs import user_cache_path

from dragonworld.rules.dice import RandomDice
from dragonworld.rules.dragon_world import RULESET
from tests.rules.lineups import random_entrants

NEEDS_SERVER = False
SHOWDOWN = "pokemon-showdown@0.11.11"
LINEUPS = {"1v1": ("ab", 600), "4v4": ("aaaabbbb", 120)}


def decisions_a_second(sides, fights, seed):
    random, decisions, seconds = Random(seed), 0, 0.0
    for _ in range(fights):
        state, _ = RULESET.start(random_entrants(RULESET, random, sides), {}, dice := RandomDice(random))
        began = process_time()
        while prompt := RULESET.prompt(state, explain=False):
            RULESET.apply(state, RULESET.choose(state, prompt, "random", random), dice)
            decisions += 1
        seconds += process_time() - began
    return decisions / seconds


def showdowns_decisions_a_second(battles):
    folder = user_cache_path("dragonworld") / SHOWDOWN
    if not (folder / "node_modules" / "pokemon-showdown").exists():
        quietly = ("--ignore-scripts", "--omit=optional", "--no-audit", "--no-fund", "--silent")
        subprocess.run(["npm", "install", "--prefix", folder, *quietly, SHOWDOWN], check=True)
    script = Path(__file__).with_name("showdown.js")
    return float(subprocess.check_output(["node", script, folder, str(battles)]))


def run(bench):
    if not shutil.which("npm"):
        bench.note("The engine's baseline needs Node and npm.", met=False)
        return
    rounds, share = (1, 20) if bench.quick else (3, 1)
    rates = [
        [
            showdowns_decisions_a_second(300 // share),
            *(decisions_a_second(sides, fights // share, seed) for sides, fights in LINEUPS.values()),
        ]
        for seed in range(rounds)
    ]
    baseline, *ours = map(median, zip(*rates, strict=True))
    for name, rate in zip(LINEUPS, ours, strict=True):
        bench.report(f"Engine decisions, {name}", rate, baseline, "/s", "Pokémon Showdown", at_least=2)
