"""Positions for testing bots: fights in which random moves lead where a bot would never go by itself."""

from random import Random

import msgspec

from dragonworld.rules.dice import RandomDice
from dragonworld.rules.errors import Refused
from dragonworld.rules.moves import GM
from dragonworld.rules.simulation import plain_ruling
from tests.rules.lineups import random_fight


def copy_of(game, state):
    return msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)


def positions(game, seed, most=150):
    """Yields the state and prompt of each decision that a fighter has to make."""
    lineup, _, house = random_fight(game, random := Random(seed))
    try:
        state, _ = game.start(lineup, house, dice := RandomDice(random))
    except Refused:  # under these house rules, nobody is fit to fight
        return
    for _ in range(most):
        if not (prompt := game.prompt(state, explain=False)):
            return
        if prompt.entrant == GM:
            game.apply(state, plain_ruling(prompt), dice)
        else:
            yield state, prompt
            level = random.choice(("random", "random", "strong"))
            game.apply(state, game.choose(state, prompt, level, random), dice)
