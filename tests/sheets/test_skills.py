import pytest

from dragonworld.world.models import World
from dragonworld.world.services import worlds
from tests.sheets.factories import make_character


@pytest.mark.parametrize(("npc", "shown"), [(False, ["5"]), (True, [])])
def test_a_sheets_stats_give_the_slots_that_it_has_in_this_world(owner, gm, client_for, npc, shown):
    World.objects.filter(pk=worlds.current().pk).update(starting_slots=3)
    hero = make_character(None if npc else owner, skills={"intelligence": "E"})
    stats = client_for(gm).get(f"/api/characters/{hero.pk}/").json()["stats"]
    assert [stat["value"] for stat in stats if stat["label"] == "Technique slots"] == shown
