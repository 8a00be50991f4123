"""The games' pages stay true."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from dragonworld.rules.games import games
from dragonworld.rules.moves import Entrant
from dragonworld.rules.shared import overrides
from dragonworld.rules.shared.game import Game
from tests.rules.checker import check_fight
from tests.scripts.playing import play

PAGES = Path(__file__).parents[3] / "docs" / "games"
KEYS = [key for key, game in games().items() if isinstance(game, Game)]


def read(page):
    return (PAGES / f"{page}.md").read_text(encoding="utf-8")


def example(page):
    return re.search(r"```\w+\n(.*?)```", read(page), re.DOTALL)[1]


@pytest.mark.parametrize("key", KEYS)
def test_a_games_example_plays_as_written(key):
    assert play(example(key)).game.key == key


@pytest.mark.parametrize("key", KEYS)
def test_a_games_page_names_every_key_of_its_scripts(key):
    game, text = games()[key], read(key) + read("README")
    asks = (*game.house_asks, *game.sheet_asks, *game.technique_asks)
    names = (*(ask.name for ask in asks), *game.moves, *overrides.MOVES, *game.purposes)
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_sixth_game_keeps_the_contract(monkeypatch):
    monkeypatch.setitem(sys.modules, "sumo", sumo := ModuleType("sumo"))
    exec(example("adding-a-game"), vars(sumo))
    lineup = [Entrant(name, name, name, {}) for name in ("ana", "bo", "cy")]
    for seed in range(6):
        assert check_fight(sumo.RULESET, lineup, seed, meddling=seed / 20, probing=1)
