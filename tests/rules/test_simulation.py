from random import Random

import msgspec
import pytest

from dragonworld.rules.dice import TableDice
from dragonworld.rules.games import games
from dragonworld.rules.moves import Entrant
from dragonworld.rules.simulation import Bout, Matchup, Tally, simulate
from tests.rules.lineups import random_entrants

every_game = pytest.mark.parametrize("game", games().values(), ids=games())


def matchup_of(game, seed=1, sides="abab", **more):
    lineup = random_entrants(game, Random(seed), sides)
    return Matchup(game.key, lineup, dict.fromkeys(sides, "random"), **more)


@every_game
def test_tallies_add_up_the_same_however_the_fights_are_split(game):
    matchup, parts = matchup_of(game, most_rounds=10), Tally()
    for numbers in (range(4, 6), range(1), range(1, 4)):
        stored = msgspec.json.encode(simulate(matchup, 7, numbers))
        parts.add(msgspec.json.decode(stored, type=Tally))
    assert parts == simulate(matchup, 7, range(6)) != simulate(matchup, 8, range(6))
    assert sum(parts.wins.values()) + parts.draws == sum(parts.rounds.values()) == parts.fights == 6


@every_game
def test_a_recorded_fight_replays_from_its_commands_and_dice(game):
    matchup = matchup_of(game, most_rounds=10)
    bout = Bout(matchup, 3, 5, record=True)
    opening, *made = bout.made
    state, events = game.start(matchup.lineup, {}, TableDice(opening.rolls))
    assert events == opening.events
    for step in made:
        assert game.apply(state, step.command, TableDice(step.rolls)) == step.events
    assert state == bout.state
    assert bout.tally() == simulate(matchup, 3, [5])


def test_a_fight_that_passes_the_last_round_is_a_draw():
    lineup = [Entrant(name, name, name, {}) for name in "ab"]
    matchup = Matchup("dragon-world", lineup, dict.fromkeys("ab", "random"), most_rounds=1)
    tally = simulate(matchup, 1, range(10))
    assert (tally.draws, tally.wins, tally.rounds) == (10, {"a": 0, "b": 0}, {1: 10})
