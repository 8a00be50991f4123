"""A sheet shows the numbers that a fight would use, under the GM's house rules."""

import pytest
from django.urls import reverse

from dragonworld.rules.games import games
from dragonworld.world.services import governing
from sheets import senses
from sheets.models import Wound
from tests.battles.factories import offer
from tests.sheets.factories import fresh, make_character


@pytest.mark.parametrize(
    ("game", "answers", "house", "usual", "edited"),
    [
        ("rage", {"speed": 444}, {"divisor": 2}, "+111", "+222"),
        ("rage", {"mp_level": 444}, {"wave_stat": "speed"}, "+111", "+5"),
        ("rage", {"hp": 500}, {"charge_of_max": False}, "50 HP, 90 MP", "25 HP, 90 MP"),
        ("rage", {"max_hp": 1001}, {"rounding": "up"}, "50 HP, 90 MP", "51 HP, 90 MP"),
        ("martial-styles", {}, {"least_damage": 7}, "3–10", "7–10"),
        ("martial-styles", {"max_stamina": 61_701}, {"rounding": "up"}, "1,234", "1,235"),
    ],
)
def test_every_view_of_a_sheet_follows_an_edit(client_for, gm, game, answers, house, usual, edited):
    offer(game)
    pk, client = make_character(gm, game=game, answers=answers).pk, client_for(gm)
    typed = {f"sheet-{ask.name}": ask.default for ask in games()[game].sheet_asks if ask.default is not None}
    typed |= {f"sheet-{name}": answer for name, answer in answers.items()}

    def views():
        yield client.get(reverse("character", args=[pk])).text
        yield client.get(reverse("character-forum", args=[pk])).text
        yield client.get(reverse("character-preview", args=[game]), typed).text
        yield str(client.get(f"/api/characters/{pk}/").json())

    assert [usual in view for view in views()] == [True] * 4
    governing.change_house_rules(by=gm, game=game, answers=house)
    assert [(usual in view, edited in view) for view in views()] == [(False, True)] * 4


def test_a_dbu_sheet_says_which_attack_is_the_first_to_suffer(client_for, gm):
    page = make_character(gm, game="dbu").get_absolute_url()
    assert "s third." in client_for(gm).get(page).text
    governing.change_house_rules(by=gm, game="dbu", answers={"own_stack": False})
    assert "s fourth." in client_for(gm).get(page).text


def test_a_severed_tail_costs_what_the_house_says_between_fights(client_for, gm):
    goku = make_character(gm, power_level=10_000)
    Wound.objects.create(character=goku, limb="tail", kind="severed")
    assert senses.power_of(fresh(goku)) == (10_000, 10_000)
    governing.change_house_rules(by=gm, game="dragon-world", answers={"severed_tail_penalty": 15})
    assert "8,500" in client_for(gm).get(goku.get_absolute_url()).text
    assert [felt.power for felt in senses.presences([fresh(goku)])] == [8500]
