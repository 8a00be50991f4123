from pathlib import Path

import msgspec
import pytest
from django.db import connection

from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.techniques.define import PARTS
from dragonworld.scripts.reader import read_script
from dragonworld.scripts.runner import Run
from tests.rules.dragon_world import random_play
from tests.scripts.playing import fights_in


def test_random_legal_play_reaches_every_technique_and_keeps_every_invariant():
    played = {
        command.move for seed in range(200) for command in random_play.play(seed, thorough=seed % 19 == 0)
    }
    usable = {
        slug
        for slug, parts in PARTS.items()
        if not CATALOGUE[slug].slots or any(hasattr(p, "slug") for p in parts)
    }
    assert usable <= played


@pytest.mark.django_db
def test_every_state_of_every_script_comes_back_from_jsonb_unchanged():
    with connection.cursor() as cursor:
        for fight in fights_in(Path(__file__).parent):
            run = Run(read_script(fight.values[0]))
            for _ in run:
                cursor.execute("SELECT %s::jsonb::text", [msgspec.json.encode(run.state).decode()])
                assert msgspec.json.decode(cursor.fetchone()[0], type=RULESET.state_type) == run.state
