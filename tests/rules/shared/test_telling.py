"""What the log, the cards and the coach say."""

from random import Random

import pytest

from dragonworld.rules.board import SPECTATOR
from dragonworld.rules.dice import RandomDice
from dragonworld.rules.games import games
from dragonworld.rules.moves import GM, Entrant
from dragonworld.rules.shared.game import Game
from dragonworld.rules.simulation import Bout, Matchup, plain_ruling
from dragonworld.scripts.document import read_documents
from dragonworld.scripts.reader import read_script
from dragonworld.scripts.runner import Run
from tests.rules.lineups import random_entrants

GAMES = {key: game for key, game in games().items() if isinstance(game, Game)}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def run_of(fight):
    [document] = read_documents(fight.encode())
    return Run(read_script(document.data))


def events_of(fight):
    return [event for played in run_of(fight) for event in played.events]


@every_game
def test_every_number_in_the_log_is_the_sum_of_labelled_terms(game):
    for seed in range(8):
        lineup = random_entrants(game, Random(seed), "abab")
        bout = Bout(Matchup(game.key, lineup, dict.fromkeys("ab", "random")), seed, 0, record=True)
        for number in (number for made in bout.made for event in made.events for number in event.sums):
            assert number.total == sum(term.value for term in number.terms)
            assert all(term.label for term in number.terms)


@every_game
def test_the_coach_has_a_tip_for_each_move_of_a_lesson_that_the_pupil_wins(game):
    lineup = [Entrant(id, id, id, sheet) for id, sheet in zip("ab", game.lesson_sheets, strict=True)]
    dice, topics = RandomDice(Random(1)), set()
    state, _ = game.start(lineup, {}, dice)
    while prompt := game.prompt(state):
        if prompt.by == "a":
            topics.add(game.coach(state, prompt).topic)
        level = "strong" if prompt.by == "a" else "easy"
        game.apply(state, plain_ruling(prompt) if prompt.by == GM else game.think(state, prompt, level), dice)
    assert (state.winner, len(topics) > 1, state.round < 10) == ("a", True, True)


def test_the_stepper_follows_an_attack_which_is_a_threat_until_it_is_resolved():
    run = run_of("""
        game: rage
        fighters: [{id: ana}, {id: bo}]
        steps:
          - {by: ana, do: strike}
          - {by: ana, do: launch}
          - {by: bo, do: dodge}
          - {by: gm, do: damage}
          - {by: gm, do: enrage}
    """)
    boards = [run.game.view(run.state, SPECTATOR) for _ in run]
    assert [(board.steps[board.step], [t.lands for t in board.cards[1].incoming]) for board in boards] == [
        ("Declare", []),
        ("Defend", [True]),
        ("Damage", [True]),
        ("Rage", []),
        ("Declare", []),
    ]


def test_a_block_that_its_modifier_takes_to_20_is_shown_as_19():
    *_, blocked = events_of("""
        game: rage
        fighters: [{id: ana}, {id: bo, block_modifier: 3}]
        steps:
          - {by: ana, do: strike}
          - {by: ana, do: launch}
          - {by: bo, do: block}
          - {by: gm, do: damage, dice: {block: 17}}
    """)
    assert (blocked.sums[0].total, blocked.amount) == (19, 24)


@pytest.mark.parametrize(("choice", "lost"), [("escape", 0), ("accept", 100)])
def test_a_killing_blow_counts_as_damage_only_if_it_is_felt(choice, lost):
    events = events_of(f"""
        game: power-ratio
        fighters: [{{id: ana, base_power: 500}}, {{id: bo, karma: 1}}]
        steps: [{{by: ana, do: attack}}, {{by: bo, do: take}}, {{by: bo, do: {choice}}}]
    """)
    assert sum(event.amount for event in events if (event.by, event.at) == ("ana", "bo")) == lost


def test_a_weak_attacks_ratio_is_written_as_the_table_writes_it():
    *_, hit, _ = events_of("""
        game: power-ratio
        fighters: [{id: ana}, {id: bo, base_power: 40000}]
        steps: [{by: ana, do: attack}, {by: bo, do: take}]
    """)
    assert hit.sums[0].terms[0].label == "for a ratio of 1 to 400"


def test_power_ratios_buttons_give_the_ratio_and_what_a_reflect_returns():
    run = run_of("""
        game: power-ratio
        fighters: [{id: ana, base_power: 770}, {id: bo, base_power: 1200}]
        steps: [{by: ana, do: attack}]
    """)

    def details():
        return {option.move: option.detail for option in run.game.prompt(run.state).options}

    assert details()["attack"] == "At power 770, or 1 to 1.55."
    list(run)
    assert details()["reflect"] == "It works, and sends back 430."
