import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dragonworld.world.errors import Denied
from sheets.models import Character
from sheets.services import custom_techniques
from techniques.models import Submission
from techniques.services import queue
from techniques.texts import text_of
from tests.sheets.factories import make_character
from tests.sheets.services.test_slots import fights_with
from tests.techniques.factories import submit

QUEUE = "/admin/techniques/submission/"


@pytest.fixture
def hero(owner):
    return make_character(owner, techniques=["ki-shield"])


def test_the_queue_shows_the_oldest_first_with_numbers_and_slots(hero, gm, client_for):
    submit(hero, "Zenith", main="damaging")
    submit(hero, "<b>Abyss</b>")
    page = client_for(gm).get(QUEUE).text
    assert page.index("Zenith for") < page.index("&lt;b&gt;Abyss&lt;/b&gt; for")
    assert all(words in page for words in ("4d8+4", "3 of 7 slots", "Ki Shield"))
    assert "<b>Abyss" not in page


@pytest.mark.parametrize("form", [lambda ids: {"ticked": ids}, lambda ids: {"shown": ids, "all": ""}])
def test_bulk_approval_takes_exactly_the_versions_that_were_shown(hero, gm, client_for, form):
    edited, untouched = submit(hero, "Edited", main="piercing"), submit(hero, "Untouched")
    shown = [edited.submitted_id, untouched.submitted_id]
    submit(hero, "Edited", technique=edited, main="overwhelming")
    submit(hero, "Late")
    client_for(gm).post(QUEUE, form(shown))
    assert [(t["name"], t["main"]) for t in fights_with(hero)[1:]] == [
        ("Edited", "piercing"),
        ("Untouched", "none"),
    ]
    assert queue.waiting().count() == 2


def test_one_refusal_does_not_stop_the_rest_of_a_bulk_approval(hero, gm, client_for):
    gone, kept = submit(hero, "Gone").submitted, submit(hero, "Kept").submitted
    queue.withdraw(submission=gone, by=hero.owner)
    page = client_for(gm).post(QUEUE, {"ticked": [gone.pk, kept.pk]}, follow=True).text
    assert "Approved 1 request." in page
    assert "Not approved: Gone for Kakarot" in page


def test_a_verdict_reaches_home_until_it_is_dismissed(hero, gm, client_for):
    asked = submit(hero).submitted
    assert "Solar Lance for Kakarot" in client_for(gm).get("/").text
    url = queue.review_url(asked)
    assert "Tell the player why." in client_for(gm).post(url, {"verdict": "rejected"}).text
    client_for(gm).post(url, {"verdict": "rejected", "reason": "Too bright."})
    player, dismiss = client_for(hero.owner), reverse("request-dismiss", args=[asked.pk])
    assert dismiss in player.get("/").text
    player.post(dismiss)
    assert dismiss not in player.get("/").text


def test_the_queue_takes_a_fixed_number_of_queries(hero, gm, other, client_for):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(QUEUE)
        return len(made)

    client = client_for(gm)
    submit(hero)
    few = queries()
    for name in "ABC":
        submit(make_character(other, name, techniques=["kiai"]))
    assert queries() == few


def test_a_request_is_shown_as_it_stands_now_and_for_this_reader(hero, gm, client_for):
    asked, client = submit(hero).submitted, client_for(gm)
    for url in (QUEUE, queue.review_url(asked)):
        assert "Your own" not in client.get(url).text
    Character.objects.filter(pk=hero.pk).update(name="Renamed", exp=4321)
    Submission.objects.update(owner=gm)
    for url in (QUEUE, queue.review_url(asked)):
        page = client.get(url).text
        assert all(words in page for words in ("Renamed", "4,321 EXP", "Your own"))
    client.post(queue.review_url(asked), {"verdict": "rejected", "reason": "Too bright."})
    for url in (f"{QUEUE}?decided", queue.review_url(asked)):
        page = client.get(url).text
        assert all(words in page for words in (">Rejected<", "Too bright."))


def test_the_queue_goes_on_past_its_first_page(owner, gm, client_for):
    for number in range(13):
        submit(make_character(owner, f"Hero {number}"), f"Move {number}")
    first, second = (client_for(gm).get(QUEUE + query).text for query in ("", "?page=2"))
    assert (first.count("<article"), second.count("<article")) == (12, 1)
    assert "page=2" in first
    assert "Move 12 for" in second


def test_a_replaced_version_leads_to_the_newer_and_a_missing_one_is_not_found(hero, gm, client_for):
    technique = submit(hero, main="piercing")
    older = technique.submitted
    newer = submit(hero, technique=technique, main="overwhelming").submitted
    assert queue.review_url(newer) in client_for(gm).get(queue.review_url(older)).text
    assert client_for(gm).get(f"{QUEUE}{10**30}/").status_code == 404


def test_only_dragon_worlds_techniques_can_have_a_price(owner, gm, client_for):
    red = make_character(owner, game="rage")
    asked = custom_techniques.submit(character=red, by=owner, text=text_of("rage", "Jab", "", {})).submitted
    assert "Price in" not in client_for(gm).get(f"{QUEUE}{asked.pk}/").text
    assert "Price in" in client_for(gm).get(f"{QUEUE}{submit(make_character(owner)).submitted_id}/").text
    with pytest.raises(Denied):
        queue.judge(submission=asked, by=gm, verdict="approved", terms={"exp": 0})
    assert queue.judge(submission=asked, by=gm, verdict="approved").terms == {}
