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


@pytest.mark.parametrize(
    ("game", "sheet", "build"),
    [
        ("rage", {"speed": 200}, {"kind": "beam", "mp": 600, "damage": 400}),
        ("dbu", {}, {"absolute": True}),
        ("martial-styles", {}, {"damage": 20, "charge": 1}),
        ("power-ratio", {}, {"amount": "3"}),
    ],
)
def test_a_custom_move_is_one_row_with_its_own_damage(game, sheet, build):
    ana = sheet | {"techniques": [{"id": "comet", "name": "Comet", **build}]}
    lineup = [Entrant("ana", "Ana", "a", ana), Entrant("bo", "Bo", "b", {})]
    tally = simulate(Matchup(game, lineup, {"a": "strong", "b": "easy"}), 1, range(5))
    [comet] = [usage for usage in tally.moves["ana"].values() if usage.name == "Comet"]
    assert min(comet.uses, comet.damage, tally.rulings) > 0


@pytest.mark.parametrize(("roll_under", "enters"), [(False, True), (True, False)])
def test_the_strong_bot_tries_a_new_mode_only_where_it_can_work(roll_under, enters):
    ana = {"techniques": [{"id": "gold", "power": "mode", "amount": "3"}]}
    lineup = [Entrant("ana", "Ana", "a", ana), Entrant("bo", "Bo", "b", {})]
    matchup = Matchup("power-ratio", lineup, dict.fromkeys("ab", "strong"), {"roll_under": roll_under}, 5)
    assert ("gold" in simulate(matchup, 1, [0]).moves["ana"]) == enters
