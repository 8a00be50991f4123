"""A default of ours that has no setting is still shown as ours."""

import pytest
from django.urls import reverse
from django.utils.html import escape

from dragonworld.rules.games import games
from tests.battles.factories import fighter, make_fight, offer


@pytest.mark.parametrize("game", ["rage", "dbu", "martial-styles", "power-ratio"])
def test_the_settings_and_a_fights_rules_say_how_a_gm_departs_from_each(client_for, gm, owner, other, game):
    offer(game)
    fight = make_fight(fighter(owner, game=game), fighter(other, game=game)).fight
    for address in (reverse("gm-world"), reverse("fight-rules", args=[fight.pk])):
        page = client_for(gm).get(address).text
        assert 'cannot be paid is refused <span class="badge ours">' in page
        assert all(escape(each.otherwise) in page for each in games()[game].conventions)
