"""The four games' rules, written as fight scripts beside each game's tests."""

from pathlib import Path

import pytest

from tests.scripts.playing import fights_in, play

FOLDERS = ("shared", "rage", "dbu", "martial_styles", "power_ratio")


@pytest.mark.parametrize(
    "fight",
    [
        pytest.param(*fight.values, id=f"{folder}/{fight.id}")
        for folder in FOLDERS
        for fight in fights_in(Path(__file__).parent.parent / folder)
    ],
)
def test_fight(fight):
    play(fight)
