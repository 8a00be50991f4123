"""The contract's checker notices a game that breaks it."""

from random import Random

import pytest

from dragonworld.rules.board import Stat
from dragonworld.rules.errors import Refused
from dragonworld.rules.martial_styles.ruleset import MartialStyles
from tests.rules.checker import check_fight
from tests.rules.lineups import random_entrants


class Leaky(MartialStyles):
    def look(self, fight, fighter):
        look = super().look(fight, fighter)
        look.stats = [Stat(technique.name, "") for technique in fighter.techniques]
        return look


class Careless(MartialStyles):
    def apply(self, state, command, dice):
        try:
            return super().apply(state, command, dice)
        except Refused:
            state.round += 1
            raise


class Lax(MartialStyles):
    def apply(self, state, command, dice):
        return [] if command.by == "nobody-at-all" else super().apply(state, command, dice)


class Forgetful(MartialStyles):
    calls = 0

    def end_turn(self, play, fighter):
        self.calls += 1
        fighter.tumble = self.calls


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [(Leaky, "leaks"), (Careless, "changed it"), (Lax, "was accepted"), (Forgetful, "the stored fight")],
)
def test_a_broken_game_fails(broken, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_fight(broken(), random_entrants(broken(), Random(1), "ab"), 1, probing=1)
