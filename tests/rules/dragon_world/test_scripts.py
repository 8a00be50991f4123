"""The rules, as fight scripts. Each fight's name says which rulings it shows."""

from pathlib import Path

import pytest

from tests.scripts.playing import fights_in, play


@pytest.mark.parametrize("fight", fights_in(Path(__file__).parent))
def test_fight(fight):
    play(fight)
