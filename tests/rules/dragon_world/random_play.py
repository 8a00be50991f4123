"""Seeded random legal play, with Dragon World's own invariants on top of the checks for every game.

The long run is `python -m tests.rules.dragon_world.random_play 0 100000`, for a first seed and a count.
One fight in 49 is thorough.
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
CROWDS = {100: "ab" * 7, 300: "abcdefghijklmn"}  # which latecomers bring to the limit of 16
OVERFILLS = ("Ki from Power Up", "Ki from Energy Absorption", "is one again", " fuse!", "splits into")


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
        had = {fighter.id: fighter.ki for fighter in fight.listed}
        told = " ".join(event.text for event in super().send(command))
        may_overfill = command.by == GM or any(source in told for source in OVERFILLS)
        if command.by == GM and fight.turn and fight.body(acting).standing:
            assert (fight.turns, fight.turn.by) == (turns, fight.body(acting).id), "the turn has shifted"
        for fighter in fight.listed:
            assert fighter.standing <= fighter.hp <= fighter.build.max_hp
            assert fighter.ki >= 0
            assert may_overfill or fighter.ki <= max(fighter.build.max_ki, had.get(fighter.id, 0))
            assert fight.turn or fighter.ki <= fighter.build.max_ki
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
    lineup, latecomers, house = random_fight(RULESET, Random(seed), CROWDS.get(seed % 400))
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
