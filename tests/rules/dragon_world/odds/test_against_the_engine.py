"""Every exact figure equals the mean of what the engine does, over every way that the dice can fall.

The long run is `python -m tests.rules.dragon_world.odds.test_against_the_engine FIRST_SEED COUNT`.
"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from dragonworld.rules.dragon_world import odds
from dragonworld.rules.dragon_world.actions import REACTION
from dragonworld.rules.dragon_world.attacks.offense import Offense, Way
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.custom import MAIN_EFFECTS, STATUS_OPTIONS
from dragonworld.rules.dragon_world.techniques.define import EVERYONES, PARTS
from dragonworld.rules.dragon_world.turn import sustains
from tests.rules.dragon_world.odds.every_roll import TooManyWays, expected, few_faces
from tests.rules.dragon_world.odds.positions import answered, attacking, moments, reacting


def parts_of(state, command):
    """The technique that a command tries, or what its custom one is made of."""
    slug = command.answers.get("using", command.move)
    for own in state.body(command.by).character.sheet.techniques:
        if getattr(own, "id", None) == slug and command.move != "clash":
            return [f"main {own.main}", f"status {own.status}", own.targeting]
    return [command.move] if command.move in CATALOGUE else [command.move[:6]]


def may_lapse(fighter):
    return sum(upkeep.ki for _, upkeep in sustains(fighter)) > fighter.ki


def check(state, prompt, command, random):
    """Whether there was anything to compare."""
    with few_faces(random):
        shown = odds.figures(state, prompt).values()
        if not (figures := [figure for button in shown for figure in button if figure.exact]):
            return False
        at = random.choice(figures).at
        if at and may_lapse(state.body(at)):
            return False
        real = expected(state, attacking(command, at, waits=False) if at else reacting(command))
    for figure in figures:
        if figure.at == at and figure.label in real:
            assert figure.value == pytest.approx(real[figure.label], abs=1e-8), (figure, command)
    return True


def survey(seeds, each):
    """Check each technique up to so many times, and count the checks."""
    checked = Counter()
    for seed in seeds:
        random, here = Random(seed), set()
        for state, prompt in moments(seed):
            for option in prompt.options:
                command = option.sample(prompt.by, random)
                parts = parts_of(state, command)
                wanted = any(checked[part] < each and part not in here for part in parts)
                alone = answered(prompt, option, command)
                if wanted and random.random() < 0.3 and odds.figures(state, alone):
                    here.update(parts)
                    with suppress(TooManyWays):
                        if check(state, alone, command, random):
                            checked.update(parts)
    return checked


def has_odds(part):
    return isinstance(part, Offense | Way) or getattr(part, "payment", None) is REACTION


def test_the_odds_of_every_attack_and_reaction_are_what_the_engine_does():
    owed = {part.slug for parts in (EVERYONES, *PARTS.values()) for part in parts if has_odds(part)}
    owed |= {f"main {main}" for main in MAIN_EFFECTS} | {f"status {status}" for status in STATUS_OPTIONS}
    owed |= {"single", "multi", "area", "perk-e", "resolv"}
    assert owed - {None} - set(survey(range(120), each=3)) == set()


def test_asking_for_odds_changes_nothing():
    for seed in range(15):
        for state, prompt in moments(seed):
            before = msgspec.msgpack.encode(state)
            odds.figures(state, prompt)
            assert msgspec.msgpack.encode(state) == before


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    print(survey(range(first, first + count), each=count).total(), "checks passed")
