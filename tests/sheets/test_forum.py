from django.urls import reverse

from sheets.services import custom_techniques, editing
from techniques.texts import text_of
from tests.sheets.factories import fresh, make_character


def test_a_sheet_that_its_game_finds_fault_with_can_still_be_copied(gm, client_for):
    villain = make_character(game="power-ratio")
    beam = text_of("power-ratio", "Doom Beam", "", {"power": "attack", "base_cost": 5})
    custom_techniques.submit(character=villain, by=gm, text=beam)
    editing.edit(character=fresh(villain), by=gm, changes={"answers": {"budget": 1}}, note="Too strong")
    client = client_for(gm)
    assert "over the budget" in client.get(villain.get_absolute_url()).text
    assert "Doom Beam" in client.get(reverse("character-forum", args=[villain.pk])).text
