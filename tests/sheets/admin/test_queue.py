import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from techniques.services import queue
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
