"""The odds on a button, against what the engine does with every face of the dice."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonworld.rules.dice import NeedDice, Pool, Roll, TableDice
from dragonworld.rules.games import games
from dragonworld.rules.moves import Command
from dragonworld.rules.shared.chances import reaches
from dragonworld.rules.shared.game import Game
from dragonworld.rules.simulation import plain_ruling
from tests.rules.bot_play import copy_of, positions
from tests.scripts.playing import play

pools = st.lists(st.builds(Pool, st.integers(0, 2), st.integers(2, 6), st.integers(-3, 3)), max_size=1)


def totals(pools):
    dice = [range(1, pool.sides + 1) for pool in pools for _ in range(pool.count)]
    return [sum(faces) + sum(pool.flat for pool in pools) for faces in product(*dice)]


@given(mine=pools, theirs=pools, bonus=st.integers(-20, 20))
def test_a_contest_is_won_as_often_as_its_faces_say(mine, theirs, bonus):
    wins = [a + bonus >= b for a in totals(mine) for b in totals(theirs)]
    assert reaches(mine, theirs, bonus) == pytest.approx(sum(wins) / len(wins), abs=1e-12)


def mean(game, state, commands, measure, thrown=()):
    """The mean of `measure` over the events of these commands. None stands for the GM's usual answer."""
    fight, dice, events = copy_of(game, state), TableDice(thrown), []
    try:
        for command in commands:
            events += game.apply(fight, command or plain_ruling(game.prompt(fight)), dice)
    except NeedDice as need:
        throws = list(product(range(1, need.sides + 1), repeat=need.count))
        rolls = (Roll(need.purpose, need.sides, faces) for faces in throws)
        return sum(mean(game, state, commands, measure, (*thrown, roll)) for roll in rolls) / len(throws)
    return measure(events)


def hit(events):
    return any(event.kind == "attack" for event in events)


def share_of_100(events):
    return sum(event.amount for event in events if event.at == "bo") / 100


RAGE = """
    game: rage
    house: %s
    dice: {order: [20, 1]}
    fighters: [{id: ana, speed: 30, rage: 40}, {id: bo, speed: 9, block_modifier: 3}]
    steps:
      - {by: gm, do: modify, at: bo, to: dodge, amount: 2}
"""
RAGE_LAUNCHED = (
    RAGE
    + """
      - {by: ana, do: strike}
      - {by: ana, do: focus, points: 2}
      - {by: ana, do: launch}
"""
)
DBU = """
    game: dbu
    house: %s
    fighters: [{id: ana, base_tier: 2, strike: 1d4(T)+7, wound: 9}, {id: bo, dodge: 1d10+1}]
    steps:
      - {by: gm, do: set, at: ana, attacks: 3}
      - {by: gm, do: set, at: bo, stacks: 2}
"""
DBU_PLACED = (
    DBU
    + """
      - {by: ana, do: attack, reach: ranged}
      - {by: gm, do: proceed, distance: 9}
"""
)
MARTIAL = """
    game: martial-styles
    house: %s
    fighters: [{id: ana, melee: 9}, {id: bo, tumble: 4}]
    steps:
      - {by: gm, do: modify, at: bo, to: dodge, amount: 1}
"""
MARTIAL_OPENING = (
    MARTIAL
    + """
      - {by: gm, do: provoke, at: bo}
      - {by: ana, do: attack}
"""
)
DODGE = Command("bo", "dodge")


@pytest.mark.parametrize(
    ("fight", "house", "move", "then", "measure"),
    [
        (RAGE, "{}", "strike", [Command("ana", "launch"), DODGE, None], hit),
        (RAGE_LAUNCHED, "{}", "dodge", [None], hit),
        (RAGE_LAUNCHED, "{tie_hits: false, die: 12}", "dodge", [None], hit),
        (RAGE_LAUNCHED, "{}", "block", [None], share_of_100),
        (RAGE_LAUNCHED, "{block_on_roll: false, perfect_block: 10}", "block", [None], share_of_100),
        (DBU, "{}", "attack", [None, DODGE], hit),
        (DBU_PLACED, "{}", "dodge", [], hit),
        (DBU_PLACED, "{tie_defends: false, own_stack: false}", "dodge", [], hit),
        (MARTIAL, "{}", "attack", [], hit),
        (MARTIAL, "{tie_hits: false, botch: false}", "attack", [], hit),
        (MARTIAL_OPENING, "{}", "tumble", [], hit),
        (MARTIAL_OPENING, "{}", "stand", [], hit),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_buttons_odds_are_what_the_dice_give(fight, house, move, then, measure):
    run = play(fight % house)
    prompt = run.game.prompt(run.state)
    [figure] = run.game.odds(run.state, prompt)[move]
    assert 0 < figure.value < 1
    assert figure.value == pytest.approx(
        mean(run.game, run.state, [Command(prompt.by, move), *then], measure)
    )


def test_a_contest_of_too_many_dice_shows_no_odds():
    run = play({"game": "dbu", "fighters": [{"id": "ana", "strike": "200d1000"}, {"id": "bo"}]})
    assert run.game.odds(run.state, run.game.prompt(run.state)) == {}


@pytest.mark.parametrize("key", [key for key, game in games().items() if isinstance(game, Game)])
def test_odds_are_chances_about_fighters_who_stand(key):
    game = games()[key]
    for seed in range(4):
        for state, prompt in positions(game, seed):
            for figures in game.odds(state, prompt).values():
                assert all(0 <= figure.value <= 1 for figure in figures)
                assert all(state[figure.at].standing for figure in figures if figure.at)
