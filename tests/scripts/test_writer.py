from random import Random

import pytest

from dragonworld.rules.dice import RandomDice
from dragonworld.rules.games import games
from dragonworld.rules.moves import CALL, GM, JOIN, Command, Entrant
from dragonworld.scripts.writer import write_script
from tests.rules.checker import command_for, plain
from tests.rules.lineups import random_fight
from tests.scripts.playing import play


def written_and_replayed(game, lineup, latecomers, house, random):
    opening = RandomDice(random)
    state, _ = game.start(lineup, house, opening)
    commands = []
    while prompt := game.prompt(state, explain=False):
        luck = random.random()
        if len(commands) == 150:
            command = Command(GM, CALL, {"winner": random.choice(["", lineup[0].side])})
        elif luck < 0.01 and latecomers:
            command = Command(GM, JOIN, entrant=latecomers.pop())
        elif luck < 0.05:
            command = command_for(random.choice(game.overrides(state)), GM, random)
        else:
            command = command_for(random.choice(prompt.options), prompt.by, random)
        dice = RandomDice(random)
        game.apply(state, command, dice)
        commands.append((command, dice.rolls))
    text = write_script(
        name="A: #1",
        game=game,
        lineup=lineup,
        house=house,
        opening=opening.rolls,
        commands=commands,
        state=state,
    )
    return state, play(text).state


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_a_written_fight_replays_to_the_same_state(game, seed):
    random = Random(seed)
    state, replayed = written_and_replayed(game, *random_fight(game, random), random)
    assert plain(replayed) == plain(state)


@pytest.mark.parametrize(
    "name", ["no", "1,000", "007", "~", "孫悟空 🐉", "a: b #c", "*x", "'\"", "!tag", "{[", "1.50"]
)
def test_a_name_stays_text(name):
    lineup = [Entrant("a", name, "red", {"power_level": 10**30}), Entrant("b", "Bo", "blue", {})]
    state, replayed = written_and_replayed(games()["dragon-world"], lineup, [], {}, Random(1))
    assert plain(replayed) == plain(state)
