import re

import pytest
from django.urls import reverse

from battles import listings, live
from battles.actors import Actor
from battles.models import Fight
from battles.services import joining, starting, take_backs
from dragonworld.rules.asks import Switch
from dragonworld.rules.games import games
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from dragonworld.world.templatetags.world import prose
from tests.battles.factories import concede, fighter, invite, look, make_fight, move, sent
from tests.cast import make_user
from tests.sheets.factories import make_character

HTMX = {"HX-Request": "true"}


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other)


def post(client, scene, **fields):
    url = reverse("fight-move", args=[scene.fight.pk])
    return client.post(url, {"seen": scene.fight.number} | fields, headers=HTMX)


def entries(html):
    return [int(number) for number in re.findall(r'class="entry" data-number="(\d+)"', html)]


def test_a_move_is_answered_with_only_its_own_lines(duel, owner, client_for):
    assert entries(post(client_for(owner), duel, option="rush").text) == [duel.fight.number + 1]


def test_a_second_tab_changes_nothing_and_gets_the_current_screen(duel, owner, client_for):
    first, second = (post(client_for(owner), duel, option="physical-strikes;at=vegeta") for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 409)
    assert second.text == first.text


def test_a_refusal_links_to_its_ruling_and_leaves_the_form_alone(owner, other, client_for):
    scene = make_fight(owner, other)
    bar = next(bar for bar in scene.prompt.barred if bar.rulings)
    link = f'href="/rulings/#{bar.rulings[0]}"'
    client = client_for(owner)
    assert link in client.get(scene.fight.get_absolute_url()).text
    response = post(client, scene, option=bar.move)
    assert (response.status_code, response["HX-Retarget"], link in response.text) == (422, "#trouble", True)


def test_a_number_is_read_as_people_type_it(owner, other, client_for):
    scene = make_fight(fighter(owner, power_level=10**30, techniques=["ki-suppression"]), other)
    client, fields = client_for(owner), {"option": "ki-suppression"}
    assert "whole number" in post(client, scene, **fields, **{"ki-suppression|amount": "lots"}).text
    assert post(client, scene, **fields, **{"ki-suppression|amount": " 9 001 "}).status_code == 200
    assert "9,001" in [stat.value for stat in look(scene).board().cards[0].stats]


def test_a_target_is_asked_once_for_all_attacks(owner, other, client_for):
    scene = make_fight(owner, [other, make_user("nappa")])
    client = client_for(owner)
    page = client.get(scene.fight.get_absolute_url()).text
    assert (page.count('name="aim"'), 'name="physical-strikes|at"' in page) == (2, False)
    post(client, scene, option="physical-strikes", aim="nappa")
    assert [len(card.incoming) for card in look(scene).board().cards] == [0, 0, 1]


def test_nothing_private_reaches_an_opponent_or_the_stream(owner, other, gm, client_for):
    goku = fighter(owner, power_level=987_654, techniques=["ki-suppression", "solar-flare"])
    scene = move(make_fight(goku, other), "ki-suppression", amount=1200)
    urls = [reverse(name, args=[scene.fight.pk]) for name in ("fight", "fight-stage")]

    def seen_by(user):
        return "".join(client_for(user).get(url).text for url in urls)

    for secret in ("Solar Flare", "987,654"):
        assert secret in seen_by(owner)
        assert secret not in seen_by(other) + seen_by(None) + str(live.updates(scene.fight.pk, 0))


def test_a_gm_who_is_fighting_sees_no_more_than_a_player(owner, gm, client_for):
    goku = fighter(owner, power_level=987_654, techniques=["ki-suppression"])
    scene = move(make_fight(goku, gm), "ki-suppression", amount=1200)
    assert "987,654" not in client_for(gm).get(scene.fight.get_absolute_url()).text


def test_a_spectator_who_resumes_gets_each_entry_once_in_order(duel):
    scene = move(move(duel, "physical-strikes"), "end")
    for after in range(scene.fight.number + 1):
        updates = live.updates(scene.fight.pk, after)
        assert [(number, entries(html)) for number, html in updates] == [
            (number, [number]) for number in range(after + 1, scene.fight.number + 1)
        ]
    assert live.updates(scene.fight.pk + 1, 0) is None


def test_a_practice_fight_is_its_starters_alone(owner, other, gm, client_for):
    places = []
    for character, side in ((fighter(owner), "Red"), (make_character(name="Dummy"), "Blue")):
        places.append(starting.place_for(character, side, places))
        starting.freeze(places[-1], character, "practice")
    fight = Fight(game="dragon-world", kind="practice", created_by=owner)
    scene = starting.begin(fight=fight, places=places, actor=Actor(owner))
    statuses = [
        client_for(user).get(fight.get_absolute_url()).status_code for user in (owner, other, gm, None)
    ]
    assert statuses == [200, 404, 404, 404]
    assert {html for _, html in live.updates(fight.pk, 0)} == {live.NUDGE}
    assert "Dummy" not in client_for(owner).get(reverse("fights")).text
    assert scene.fight.deadline is None


def test_a_long_log_is_paged(duel, client, django_assert_max_num_queries):
    for _ in range(30):
        duel = move(duel, "end")
    with django_assert_max_num_queries(4):
        shown = entries(client.get(duel.fight.get_absolute_url()).text)
    while shown[0] > 1:
        url = reverse("fight-earlier", args=[duel.fight.pk], query={"through": shown[0] - 1})
        shown = entries(client.get(url).text) + shown
    assert shown == list(range(1, duel.fight.number + 1))


def test_the_list_shows_live_and_finished_fights(owner, other, gm, client_for):
    concede(make_fight(owner, other), other)
    scene = make_fight(gm, other)
    invite(gm, owner)

    def titles(user=None, **query):
        return re.findall(
            r"<strong>(\w+ vs \w+)</strong>", client_for(user).get(reverse("fights"), query).text
        )

    assert titles() == ["Kami vs Vegeta", "Goku vs Vegeta"]
    assert titles(show="finished") == titles(owner, show="mine") == ["Goku vs Vegeta"]
    assert titles(character=scene.seats["kami"].character_id) == ["Kami vs Vegeta"]


def test_home_says_what_waits_on_you(owner, other, gm, client_for):
    make_fight(other, owner)
    take_backs.take_back(**sent(move(make_fight(gm, owner), "physical-strikes"), gm))
    invite(make_user("frieza"), owner)
    make_fight(owner, other)
    asks = [duty.asks for duty in listings.duties(owner)]
    assert (sorted(asks[:3]), asks[3:]) == (
        ["Answer a request", "Answer the invitation", "Your move, Goku"],
        [""],
    )
    assert "Your move, Goku" in client_for(owner).get("/").text


@pytest.mark.parametrize("junk", ["", "-1", "²", "9" * 30, "\0", "1 ally"])
def test_junk_in_an_address_is_never_an_error(duel, gm, client_for, junk):
    client = client_for(gm)
    names = [
        "seen",
        "through",
        "ready",
        "page",
        "character",
        "opponent",
        "again",
        "fighter",
        "add",
        "lead",
        "q",
    ]
    urls = [reverse(f"fight-{name}", args=[duel.fight.pk]) for name in ("stage", "earlier", "lobby", "desk")]
    for url in (*urls, reverse("fights"), reverse("challenge")):
        assert client.get(url, dict.fromkeys(names, junk) | {"tool": "add"}).status_code == 200
    assert client.get(f"/battles/{'9' * 30}/").status_code == 404


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b>Goku</b> hits for 9,001.", "&lt;b&gt;Goku&lt;/b&gt; hits for 9,001."),
        ("at فيجيتا الأمير: 12 to hit", "at <bdi>فيجيتا الأمير</bdi>: 12 to hit"),
        ("40,000,000,000 and 1,000,000,000,000.5", "40,000,000,000 and 1,000,000,000,000.5"),
        (f"for {10**12}.", f'for <data value="{10**12}" title="1,000,000,000,000">1 trillion</data>.'),
    ],
)
def test_a_sentence_stays_text_in_its_own_order_with_huge_numbers_shortened(text, html):
    assert prose(text) == html


def test_a_request_to_join_reaches_an_open_page_and_spoils_no_move(owner, other, client_for):
    scene, nappa = make_fight(owner, other), make_user("nappa")
    page, seen = client_for(owner), scene.fight.number
    joining.ask(fight_id=scene.fight.pk, by=nappa, character=fighter(nappa), side="Blue")
    news = page.get(reverse("fight-stage", args=[scene.fight.pk]), {"seen": seen})
    assert "Let them in" in news.text
    assert news["HX-Reswap"] == "beforeend"
    moved = page.post(reverse("fight-move", args=[scene.fight.pk]), {"option": "rush", "seen": seen})
    assert moved.status_code == 200
    answer = {"entrant": "nappa", "agree": "no", "seen": look(scene).fight.number}
    refused = page.post(reverse("fight-admit", args=[scene.fight.pk]), answer).text
    assert 'hx-swap-oob="true" hidden' in refused
    assert "Nappa is turned away." in refused


def test_a_fight_shows_the_house_rules_that_it_froze(owner, other, client):
    ask = next(ask for ask in games()["dragon-world"].house_asks if isinstance(ask, Switch))
    World.objects.filter(pk=worlds.current().pk).update(
        house_rules={"dragon-world": {ask.name: not ask.default}}
    )
    scene = make_fight(owner, other)
    World.objects.update(house_rules={})
    shown = client.get(reverse("fight-rules", args=[scene.fight.pk])).context["rules"]
    assert (ask, ask.spell(not ask.default), False) in shown


def test_other_peoples_characters_are_offered_before_ones_own(owner, other, client_for):
    rival, spare, _ = fighter(other), fighter(owner), fighter(owner)
    assert client_for(owner).get(reverse("challenge")).context["found"] == [rival, spare]
