"""What holds for the bots of every game."""

from importlib import import_module
from random import Random

import msgspec
import pytest

from dragonworld.rules.dice import RandomDice
from dragonworld.rules.games import DEFAULT_GAME, games
from tests.rules.bot_play import copy_of, positions
from tests.rules.dragon_world.mirrors import contest

LEVELS = ("easy", "strong")
OTHERS = [key for key in games() if key != DEFAULT_GAME]


@pytest.mark.parametrize("key", games())
@pytest.mark.parametrize("seed", range(6))
def test_a_bots_move_is_legal_and_its_thinking_changes_nothing(key, seed):
    game = games()[key]
    for state, prompt in positions(game, seed):
        before = msgspec.json.encode(state)
        for level in LEVELS:
            command = game.choose(state, prompt, level, Random(0))
            assert msgspec.json.encode(state) == before
            assert game.apply(copy_of(game, state), command, RandomDice(Random(0))) is not None


@pytest.mark.parametrize("key", games())
def test_a_bot_draws_nothing_from_a_generator_that_dice_could_come_from(key):
    game, random = games()[key], Random(1)
    for state, prompt in positions(game, 7, most=60):
        for level in LEVELS:
            assert game.choose(state, prompt, level, random) == game.choose(state, prompt, level, Random(2))
    assert random.getstate() == Random(1).getstate()


@pytest.mark.parametrize("key", OTHERS)
def test_the_moves_that_others_keep_hidden_never_sway_a_bot(key):
    game, hidden = games()[key], 0
    for seed in range(3):
        for state, prompt in positions(game, seed, most=60):
            disguised = copy_of(game, state)
            for fighter in disguised.fighters:
                if fighter.entrant != prompt.entrant:
                    hidden += len(fighter.techniques)
                    fighter.techniques = []
            for level in LEVELS:
                choices = [game.choose(one, prompt, level, Random(0)) for one in (state, disguised)]
                assert choices[0] == choices[1]
    assert hidden


@pytest.mark.parametrize("key", OTHERS)
@pytest.mark.parametrize("weaker", ["random", "easy"])
def test_the_strong_bot_beats_the_weaker_ones(key, weaker):
    sheets = import_module(f"tests.rules.{key.replace('-', '_')}.sheets")
    wins = contest(("strong", weaker), sheets.random_sheet, 1, range(40), games()[key]).wins
    assert wins["strong"] > wins[weaker]
