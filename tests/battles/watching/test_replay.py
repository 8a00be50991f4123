import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from battles import history
from battles.actors import Actor
from battles.models import Fight
from battles.services import desk, practice
from battles.watching import lettering, moments, recap, reels
from dragonworld.rules.games import games
from sheets.services import portraits
from tests.battles.factories import (
    concede,
    dice_showing,
    fighter,
    invite,
    make_fight,
    move,
    play_out,
    ruled,
    seeded,
)
from tests.battles.watching.mayhem import eventful_fight
from tests.sheets import factories as sheets

PAGES = ("replay", "embed", "picture", "copy", "download")


def get(client, name, scene, **query):
    return client.get(reverse(f"fight-{name}", args=[getattr(scene, "fight", scene).pk]), query)


def tags(response):
    return dict(
        re.findall(r'<meta (?:property|name)="((?:og|twitter):[\w:]+)" content="(.*?)">', response.text)
    )


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_moment_of_any_fight_can_be_shown(game, gm, client):
    with seeded(11) as random:
        scene = eventful_fight(game, random, gm, "abc", steps=40)
    for number in range(1, scene.fight.number + 1):
        assert f'data-number="{number}"' in get(client, "replay", scene, step=number).text
    assert [get(client, name, scene).status_code for name in PAGES] == [200] * len(PAGES)


def test_a_moment_shows_the_fight_as_it_then_stood(owner, other, gm, client):
    with dice_showing(15):
        scene = move(move(move(make_fight(owner, other), "physical-strikes"), "end"), "resolve")
    hit, hp = scene.fight.number, scene.board().cards[1].bars[0].value
    scene = desk.add_fighter(**ruled(scene, gm), character=fighter(gm, name="Cell"), side="Gold")
    scene = desk.rewind(**ruled(scene, gm), number=2)
    pages = [get(client, "replay", scene, step=number).text for number in (hit - 1, hit, hit + 1, hit + 2)]
    assert [f"<b>{hp}<small>" in page for page in pages] == [False, True, True, False]
    assert ['data-body="cell"' in page for page in pages] == [False, False, True, False]


@pytest.mark.parametrize(("asked", "shown"), [("0", 1), ("-3", 1), ("x", 1), ("²", 1), ("999999999", None)])
def test_a_link_outside_the_fight_gives_its_nearer_end(owner, other, client, asked, shown):
    scene = move(make_fight(owner, other), "end")
    page = get(client, "replay", scene, at=asked)
    assert f'class="moment" data-number="{shown or scene.fight.number}"' in page.text


def test_nobody_sees_more_than_a_spectator(owner, other, gm, client_for):
    scene = make_fight(fighter(owner, techniques=["solar-flare"]), other)
    assert len({get(client_for(user), "replay", scene, step=2).text for user in (None, owner, gm)}) == 1
    assert not any("Solar" in get(client_for(None), name, scene).text for name in ("replay", "embed", "copy"))


def test_practice_is_replayed_by_its_starter_alone_and_never_framed(owner, other, client_for):
    fight = practice.start_lesson(actor=Actor(owner), who="owner")
    assert [get(client_for(owner), name, fight).status_code for name in PAGES] == [200, 404, 404, 200, 200]
    assert {get(client_for(other), name, fight).status_code for name in PAGES} == {404}
    assert not tags(get(client_for(owner), "replay", fight))


def test_a_fight_that_has_not_begun_has_no_replay(owner, other, client):
    fight = invite(owner, other)
    assert {get(client, name, fight).status_code for name in PAGES} == {404}


def test_only_the_embed_may_be_framed_and_it_holds_nothing_of_the_viewer(owner, other, client_for):
    scene = make_fight(owner, other)
    embed, replay = (get(client_for(owner), name, scene) for name in ("embed", "replay"))
    assert "X-Frame-Options" not in embed
    assert "frame-ancestors" not in embed["Content-Security-Policy"]
    assert "default-src 'self'" in embed["Content-Security-Policy"]
    assert embed.text == get(client_for(None), "embed", scene).text
    assert not embed.cookies
    assert replay["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in replay["Content-Security-Policy"]


def test_a_link_unfurls_with_the_result_and_a_picture(owner, other, client, settings):
    hero = fighter(owner, name='"><b>孫悟空')
    portraits.set_portrait(character=hero, by=owner, upload=sheets.picture(colour="#00ff00"))
    scene = concede(make_fight(hero, other), owner)
    found = tags(client.get(scene.fight.get_absolute_url()))
    assert found["og:title"] == "&quot;&gt;&lt;b&gt;孫悟空 vs Vegeta"
    assert found["og:description"] == "Friendly spar · Vegeta wins"
    assert found["twitter:card"] == "summary_large_image"
    image = Image.open(BytesIO(client.get(found["og:image"].removeprefix(settings.SITE_URL)).content))
    assert (image.format, image.size) == ("JPEG", (1200, 630))
    assert image.getpixel((110, 200)) == pytest.approx((0, 255, 0), abs=12)
    moment = tags(get(client, "replay", scene, at=2))
    assert moment["og:image"].endswith("?at=2")
    assert moment["og:description"].endswith("turn")


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Łódź’s 🐉 Ａce\t", "Łódź's Ace"),
        ("孫悟空 Гоку गोकू Ngộ", "SunWuKong Goku goku Ngo"),
        ("🐉🔥", "dragon fire"),
    ],
)
def test_a_picture_spells_other_scripts_in_latin_letters(name, drawn):
    assert lettering.drawable(name) == drawn


@given(st.text(max_size=20))
@example("".join(map(chr, range(0x250))))
def test_no_name_is_drawn_as_a_box_or_a_blank(name):
    runs = lettering.runs(lettering.drawable(name), 30)
    shapes = [(bytes(face.getmask(letter)), face) for run, face in runs for letter in run if letter != " "]
    assert shapes
    assert all(shape != bytes(face.getmask("孫")) for shape, face in shapes)


@pytest.mark.parametrize("name", ["replay", "embed", "picture", "copy"])
def test_a_long_fight_takes_no_more_queries_than_a_short_one(owner, other, client, name):
    def queries(scene):
        get(client, name, scene, at=6)
        with CaptureQueriesContext(connection) as made:
            get(client, name, scene, at=scene.fight.number - 3)
        return len(made)

    scene, counts = make_fight(owner, other), []
    for turns in (6, 60):
        for _ in range(turns):
            scene = move(scene, "end")
        counts.append(queries(scene))
    assert counts[0] == counts[1]


def test_a_simulated_fight_plays_back_as_a_stored_one_does(owner, other):
    scene = play_out(make_fight(owner, other), most=40)
    stored, (opening, *moves) = reels.of(scene), history.lines(scene.fight)
    rehearsed = reels.rehearse(
        title="Sample",
        game=scene.game,
        lineup=history.lineup(scene.fight),
        house=Fight.objects.get().house,
        opening=opening.record.rolls,
        commands=[(line.record.command, line.record.rolls) for line in moves],
    )
    assert recap.of(rehearsed) == recap.of(stored)
    assert moments.at(rehearsed, 20).board == moments.at(stored, 20).board
