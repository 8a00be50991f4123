import re

from django.urls import reverse

from battles.actors import Actor
from battles.jobs.ladder import drop_deleted_characters_from_the_ladder
from battles.models.watching import Result, Standing
from battles.services import commands, desk, practice
from sheets.services import characters
from tests.battles.factories import concede, fighter, make_fight, ruled, sent
from tests.cast import make_user
from tests.racing import race


def table():
    rows = Standing.objects.values_list("character__name", "rating", "wins", "losses", "draws")
    return {name: tuple(figures) for name, *figures in rows}


def test_a_win_moves_both_ratings_and_an_upset_moves_them_more(owner, other):
    goku, vegeta = fighter(owner), fighter(other)
    concede(make_fight(goku, vegeta), other)
    assert table() == {"Goku": (1516, 1, 0, 0), "Vegeta": (1484, 0, 1, 0)}
    concede(make_fight(goku, vegeta), owner)
    assert table() == {"Goku": (1499, 1, 1, 0), "Vegeta": (1501, 1, 1, 0)}


def test_a_draw_is_neither(owner, other, gm):
    desk.end(**ruled(make_fight(owner, other), gm), winner="")
    assert set(table().values()) == {(1500, 0, 0, 1)}


def test_a_free_for_alls_losers_pay_only_its_winner(owner, other, gm):
    desk.end(**ruled(make_fight(owner, other, make_user("cell")), gm), winner="Green")
    assert table() == {"Goku": (1492, 0, 1, 0), "Vegeta": (1492, 0, 1, 0), "Cell": (1516, 1, 0, 0)}


def test_a_rewind_or_a_void_takes_the_result_back(owner, other, gm):
    scene = concede(make_fight(owner, other), other)
    scene = desk.rewind(**ruled(scene, gm), number=2)
    assert table() == {}
    scene = concede(scene, owner)
    assert table()["Vegeta"] == (1516, 1, 0, 0)
    desk.void(**ruled(scene, gm))
    assert table() == {}
    assert not Result.objects.exists()


def test_practice_and_fights_against_oneself_do_not_count(owner):
    goku = fighter(owner)
    assert not concede(make_fight(goku, fighter(owner, name="Gohan")), owner).prompt
    fight = practice.start_sparring(by=owner, character=goku, level="easy")
    assert not commands.concede(fight_id=fight.pk, actor=Actor(owner), seen=None, entrant="goku").prompt
    assert table() == {}


def test_fights_that_end_together_are_both_counted(transactional_db, owner, other):
    goku, vegeta = fighter(owner), fighter(other)
    scenes = [make_fight(goku, vegeta), make_fight(vegeta, goku)]
    race(*(lambda s=scene: commands.concede(**sent(s, other), entrant="vegeta") for scene in scenes))
    assert table() == {"Goku": (1531, 2, 0, 0), "Vegeta": (1469, 0, 2, 0)}


def test_challenges_and_spars_have_their_own_ladders(owner, other, client):
    def listed(**query):
        return re.findall("<bdi>(.*?)</bdi>", client.get(reverse("ladder"), query).text)

    goku, vegeta = fighter(owner), fighter(other)
    concede(make_fight(goku, vegeta), owner)
    assert (listed(), listed(kind="real")) == (["Vegeta", "Goku"], [])
    concede(make_fight(goku, vegeta, kind="real"), other)
    assert (listed(), listed(kind="spar")) == (["Goku", "Vegeta"], ["Vegeta", "Goku"])
    assert listed(game="\0", kind="x", page="-1") == ["Goku", "Vegeta"]


def test_a_record_is_public_and_the_sheet_stays_private(owner, other, client_for):
    goku, vegeta, idle = fighter(owner), fighter(other), fighter(owner, name="Idle")
    concede(make_fight(goku, vegeta), owner)
    page = client_for(None).get(reverse("record", args=[goku.pk])).text
    assert "Number 2 on the ladder" in page
    assert "Lost</span>" in page
    assert goku.get_absolute_url() not in page
    assert "0 won, 1 lost" in client_for(owner).get(goku.get_absolute_url()).text
    assert client_for(None).get(reverse("record", args=[idle.pk])).status_code == 404
    characters.erase(character=vegeta)
    drop_deleted_characters_from_the_ladder()
    assert "Number 1 on the ladder" in client_for(None).get(reverse("record", args=[goku.pk])).text
    assert client_for(None).get(reverse("record", args=[vegeta.pk])).status_code == 404


def test_a_ladder_of_spars_alone_keeps_to_them_on_its_later_pages(owner, other, client, monkeypatch):
    monkeypatch.setattr("battles.views.ladder.PER_PAGE", 1)
    concede(make_fight(fighter(owner), fighter(other)), owner)
    [following] = re.findall(r'rel="next" href="(.*?)"', client.get(reverse("ladder")).text)
    assert re.findall("<bdi>(.*?)</bdi>", client.get(reverse("ladder") + following).text) == ["Goku"]
