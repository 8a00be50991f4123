import re
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from battles import store
from battles.actors import BOT, Actor
from battles.jobs.bots import clear_away_practice
from battles.models import Entry, Fight
from battles.services import bots, commands, practice
from dragonworld.rules.games import games
from dragonworld.rules.simulation import plain_ruling
from dragonworld.world.errors import Denied, Forbidden, TooOften
from dragonworld.world.models import Notice
from sheets.entrants import entrant_for
from tests.battles.factories import fighter, make_fight, offer, seeded

GUEST = Actor(guest="token")


def lesson_of(client):
    response = client.post(reverse("practice-lesson"))
    assert response.status_code == 302
    return Fight.objects.get(pk=response.url.split("/")[2])


def turns(fight, actor):
    """Play the person's side as the easy bot would, yielding before each of their moves."""
    with seeded():
        for _ in range(500):
            while bots.play_all():
                pass
            scene = store.load(fight.pk, actor)
            if not (prompt := scene.prompt):
                return
            yield scene
            if scene.plays(prompt.entrant):
                command = scene.game.choose(scene.state, prompt, "easy", Random(0))
            else:
                command = plain_ruling(prompt)
            commands.send(fight_id=fight.pk, actor=actor, seen=scene.fight.number, command=command)
    pytest.fail("The fight never ends.")


def test_one_click_gives_a_visitor_a_fight_that_nobody_else_can_see(client_for, gm):
    visitor, stranger = client_for(None), client_for(None)
    assert reverse("practice-lesson") in visitor.get("/").text
    fight = lesson_of(visitor)
    lesson_of(stranger)
    url = fight.get_absolute_url()
    assert "Your move" in visitor.get(url).text
    assert url in visitor.get(reverse("practice")).text
    for client in (stranger, client_for(None), client_for(gm)):
        assert client.get(url).status_code == 404
        assert url not in client.get(reverse("practice")).text


def test_the_lesson_teaches_each_step_as_it_comes(client_for, db):
    fight = lesson_of(visitor := client_for(None))
    url = fight.get_absolute_url()
    topics = [
        re.search(r'data-topic="(\w+)"', visitor.get(url).text)[1]
        for _ in turns(fight, Actor(guest=fight.guest))
    ]
    assert topics[:7] == ["attack", "again", "free", "end", "react", "resolve", "finisher"]
    assert "Build your own fighter" in visitor.get(url).text


@pytest.mark.parametrize("game", games())
def test_a_world_gives_its_lesson_in_a_game_that_it_offers(game, client_for, db):
    offer(game)
    fight = lesson_of(visitor := client_for(None))
    for _ in turns(fight, Actor(guest=fight.guest)):
        pass
    assert fight.game == game
    assert "Practise again" in visitor.get(fight.get_absolute_url()).text


def test_a_player_spars_a_mirror_of_their_sheet_and_nothing_comes_of_it(owner, client_for):
    goku, client = fighter(owner), client_for(owner)
    before, notices = entrant_for(goku, "", ""), Notice.objects.count()
    response = client.post(reverse("practice"), {"character": goku.pk, "level": "strong"})
    fight = Fight.objects.get()
    assert (response.url, fight.title) == (fight.get_absolute_url(), "Goku vs Mirror Goku")
    mine, its = fight.participants.all()
    assert (mine.bot, its.bot, its.sheet) == ("", "strong", mine.sheet)
    for _ in turns(fight, Actor(owner)):
        goku.refresh_from_db()
        assert goku.fight_id is None
    goku.refresh_from_db()
    assert (entrant_for(goku, "", ""), Notice.objects.count()) == (before, notices)
    for page in ("/", reverse("fights"), f"{reverse('fights')}?character={goku.pk}", goku.get_absolute_url()):
        assert "Mirror Goku" not in client.get(page).text


def test_a_draft_can_be_tried_against_another_sheet_of_ones_own(owner):
    draft = fighter(owner, name="Idea", is_draft=True, approved=False)
    fight = practice.start_sparring(by=owner, character=draft, opponent=fighter(owner), level="easy")
    assert [(seat.name, seat.bot) for seat in store.load(fight.pk, BOT).seats.values()] == [
        ("Idea", ""),
        ("Goku", "easy"),
    ]


def test_nobody_practises_with_a_sheet_that_is_not_theirs(owner, other):
    mine, theirs = fighter(owner), fighter(other)
    for character, opponent in ((theirs, None), (mine, theirs)):
        with pytest.raises(Forbidden):
            practice.start_sparring(by=owner, character=character, opponent=opponent, level="easy")
    with pytest.raises(Denied, match="easy and strong"):
        practice.start_sparring(by=owner, character=mine, level="godlike")


def test_practice_is_limited_for_each_address_and_for_all_visitors(client_for, db, monkeypatch):
    monkeypatch.setattr(practice, "AN_HOUR", 2)
    monkeypatch.setattr(practice, "VISITORS_AN_HOUR", 3)
    responses = [client_for(None).post(reverse("practice-lesson")) for _ in range(3)]
    assert [response.status_code for response in responses] == [302, 302, 429]
    assert "Too many practice fights" in responses[-1].text
    practice.start_lesson(actor=GUEST, who="elsewhere")
    with pytest.raises(TooOften):
        practice.start_lesson(actor=GUEST, who="further off")
    assert Fight.objects.count() == 3


def test_practice_fights_are_cleared_away_a_week_after_their_last_move(owner, other):
    long_ago = timezone.now() - practice.KEPT - timedelta(minutes=1)
    left, resumed = (practice.start_lesson(actor=GUEST, who="here") for _ in range(2))
    spar = make_fight(owner, other).fight
    Fight.objects.update(created_at=long_ago)
    Entry.objects.exclude(fight=resumed).update(at=long_ago)
    assert not clear_away_practice()
    assert set(Fight.objects.all()) == {resumed, spar}
    assert not Entry.objects.filter(fight_id=left.pk).exists()
