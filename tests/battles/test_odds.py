"""The odds on the fight page."""

import re

import pytest

from dragonworld.world.chances import percent
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from tests.battles.factories import fighter, make_fight


def lines_in(html):
    return " ".join(re.sub("<.*?>", "", html).split())


def asked(client, scene, key, **answers):
    fields = {f"{key}|{name}": answer for name, answer in answers.items()}
    return client.get(f"{scene.fight.get_absolute_url()}odds/", {"option": key} | fields)


def test_only_whoever_chooses_sees_the_odds(client_for, owner, other):
    url = make_fight(owner, other).fight.get_absolute_url()
    assert "65% hit 5% crit 4.8 damage 0% KO" in lines_in(client_for(owner).get(url).text)
    for onlooker in (other, None):
        assert 'class="odds"' not in client_for(onlooker).get(url).text


def test_a_house_rule_turns_them_off(client_for, owner, other):
    World.objects.filter(pk=worlds.current().pk).update(show_odds=False)
    scene, client = make_fight(owner, other), client_for(owner)
    page = client.get(scene.fight.get_absolute_url()).text
    assert "Physical Strikes" in page
    assert 'class="odds"' not in page
    assert asked(client, scene, "physical-strikes;at=vegeta").status_code == 403


def test_they_follow_the_buttons_questions(client_for, owner, other):
    scene = make_fight(fighter(owner, techniques=["death-beam", "instant-transmission"]), other)
    client, key = client_for(owner), "death-beam;at=vegeta"
    assert lines_in(asked(client, scene, key).text).startswith("65% hit 5% crit 12.1 damage")
    assert lines_in(asked(client, scene, key, times=2).text).startswith("80% hit 10% crit 20.6 damage")
    assert lines_in(asked(client, scene, key, **{"with": "instant-transmission"}).text).startswith("95% hit")
    assert asked(client, scene, key, times="nine").text == ""
    assert asked(client, scene, "guard").status_code == 204


def test_in_a_team_fight_each_target_has_a_line_and_names_stay_text(client_for, owner, other, gm):
    hero = fighter(owner, techniques=["masenko"])
    scene = make_fight(hero, [fighter(other, name="<i>V</i>"), fighter(gm, skills={"mobility": "C"})])
    page = client_for(owner).get(scene.fight.get_absolute_url()).text
    assert re.search(r'data-at="kami" hidden><span><b>45%</b> hit', page)
    assert "<bdi>&lt;i&gt;V&lt;/i&gt;</bdi> <span><b>65%</b> hit" in page


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.654, "65%"), (0.999, ">99%"), (1 - 1e-15, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_the_damage_of_a_vast_league_fits_on_a_button(client_for, owner, other):
    scene = make_fight(fighter(owner, power_level=10**30), other)
    odds = lines_in(asked(client_for(owner), scene, "physical-strikes;at=vegeta").text)
    assert odds == "95% hit 5% crit 9.5 × 10^26 damage 95% KO"
