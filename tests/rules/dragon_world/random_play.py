"""Seeded random legal play, with Dragon World's own invariants on top of the checks for every game.

The long run is `python -m tests.rules.dragon_world.random_play FIRST_SEED COUNT`.
"""

import sys
import traceback
from collections import Counter
from random import Random

from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.sheet import MOST_WOUNDS
from dragonworld.rules.dragon_world.techniques.grapple import Grappled, Holding, holds
from dragonworld.rules.moves import GM
from tests.rules.checker import Check, command_for
from tests.rules.lineups import random_fight

RARE = ("fusion-dance", "potara-fusion", "grapple", "death-ball", "hellzone-grenade", "spirit-bomb")


class Fight(Check):
    def pick(self, prompt):
        """Lean toward what takes several steps in a row, and away from cutting the fight short."""
        options = prompt.options
        if self.random.random() < 0.3:
            options = [option for option in options if option.move in RARE] or options
        option = self.random.choice(options)
        if "flee" in option.key:
            option = self.random.choice(prompt.options)
        return prompt.automatic or command_for(option, prompt.by, self.random)

    def send(self, command):
        fight = self.state
        turns, acting = fight.turns, fight.turn.by
        super().send(command)
        if command.by == GM and fight.turn and fight.body(acting).standing:
            assert (fight.turns, fight.turn.by) == (turns, fight.body(acting).id), "the turn has shifted"
        for fighter in fight.listed:
            assert fighter.standing <= fighter.hp <= fighter.build.max_hp
            assert fighter.ki >= 0
            assert fighter.temp_hp >= 0
            assert fighter.standing or not fighter.incoming
            assert max(len(fighter.crippled), len(fighter.severed)) <= MOST_WOUNDS
            assert not set(fighter.crippled) & set(fighter.severed)
            for effect in fighter.effects:
                assert effect.turns is None or effect.turns > 0
                assert not isinstance(effect, Holding) or holds(fighter, fight.body(effect.target))
                assert not isinstance(effect, Grappled) or holds(fight.body(effect.by), fighter)
        assert fight.turn is None or fight.body(fight.turn.by).standing


def play(seed, *, thorough=True):
    """Returns the commands made. A thorough fight is also searched for leaks, stored and replayed."""
    lineup, latecomers, house = random_fight(RULESET, Random(seed))
    fight = Fight(RULESET, lineup, house, Random(seed), latecomers, thorough)
    if not thorough:
        fight.secrets.clear()
    try:
        fight.play(meddling=0.05 if seed % 4 == 0 else 0, probing=0.05 if thorough else 0.001)
    except Exception as error:
        error.add_note("\n".join([f"Seed {seed}. The last commands:", *map(str, fight.made[-8:])]))
        raise
    return fight.made


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    moves, failures = Counter(), 0
    for done, seed in enumerate(range(first, first + count), 1):
        try:
            moves.update(command.move for command in play(seed, thorough=seed % 49 == 0))
        except Exception:
            failures += 1
            traceback.print_exc()
        if done % 1000 == 0 or done == count:
            print(f"{done:,} fights, {moves.total():,} commands, {failures} failures", flush=True)
    print(dict(moves.most_common()))
    sys.exit(bool(failures))
