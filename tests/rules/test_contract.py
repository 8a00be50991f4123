"""What the site relies on, checked in every game."""

from random import Random

import pytest

from dragonworld.rules.asks import Pick, read_answers
from dragonworld.rules.dice import RandomDice
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.games import games
from dragonworld.rules.moves import Entrant
from tests.rules.checker import answer, check_fight
from tests.rules.lineups import random_entrants, random_fight

pytestmark = pytest.mark.parametrize("game", games().values(), ids=games())


@pytest.mark.parametrize("seed", range(12))
def test_random_legal_play_ends_by_itself(game, seed):
    random = Random(seed)
    lineup = random_entrants(game, random, ("ab", "abab", "abc")[seed % 3])
    assert check_fight(game, lineup, seed, probing=0.1)


@pytest.mark.parametrize("seed", range(100, 120))
def test_a_fight_survives_overrides_joins_concessions_and_timeouts(game, seed):
    lineup, latecomers, house = random_fight(game, Random(seed))
    assert check_fight(game, lineup, seed, house=house, latecomers=latecomers, meddling=0.1, probing=0.1)


def test_questions_have_distinct_names_and_accept_their_own_defaults(game):
    for asks in (game.house_asks, game.sheet_asks, game.technique_asks):
        defaults = {ask.name: ask.default for ask in asks}
        assert len(defaults) == len(asks)
        assert read_answers(asks, defaults) == defaults


def test_a_blank_sheet_and_a_blank_custom_move_are_legal(game):
    assert game.describe_sheet({})
    assert game.describe_technique({})


def test_an_unknown_key_on_a_sheet_is_named(game):
    with pytest.raises(Invalid, match="charisma"):
        game.describe_sheet({"charisma": 3})


def test_a_sheets_keys_and_a_custom_moves_choices_are_read_in_any_letter_case(game):
    sheet = random_entrants(game, Random(1), "a")[0].sheet
    shouted = {key if key == "techniques" else key.upper().replace("_", " "): sheet[key] for key in sheet}
    assert game.describe_sheet(shouted) == game.describe_sheet(sheet)
    first = next(ask for ask in game.technique_asks if isinstance(ask, Pick))
    word = first.choices[1].value
    assert game.describe_technique({first.name: word.upper()}) == game.describe_technique({first.name: word})


@pytest.mark.parametrize(
    ("ids", "reason"),
    [(["a", "a"], "already"), (["a", "@gm"], "no . or @"), ([*"abcdefghijklmnopq"], "at most 16")],
)
def test_a_line_up_needs_distinct_plain_ids_and_at_most_16_of_them(game, ids, reason):
    with pytest.raises(Refused, match=reason):
        game.start([Entrant(id, id, str(place), {}) for place, id in enumerate(ids)], {}, RandomDice())


def test_every_house_default_that_the_text_lacks_is_marked_as_ours(game):
    assert {ask.name for ask in game.house_asks if not ask.ours} <= {
        f"league_{bonus}" for bonus in ("attack", "defense", "dr", "damage")
    }


def test_any_answers_give_a_description_or_a_reason(game):
    random = Random(1)
    for asks, describe in (
        (game.sheet_asks, game.describe_sheet),
        (game.technique_asks, game.describe_technique),
    ):
        for _ in range(200):
            try:
                said = [stat.label for stat in describe({ask.name: answer(ask, random) for ask in asks})]
            except Invalid as error:
                said = [error.reason]
            assert said
            assert all(said)
