"""The manual's bot and the stream, against the real server."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import islice

import httpx
import pytest

from battles.models import Fight
from dragonworld.rules.games import games
from tests.api.client import Api, secret_of, validator
from tests.api.props import Props
from tests.battles import factories
from tests.sheets.factories import make_character
from tests.site import ROOT, Site, sharing_the_test_database

BOT = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.S)[1]
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), **sharing_the_test_database()) as site:
        yield site
    assert " ERROR " not in site.output, site.output


@contextmanager
def bot(site, user, *arguments):
    command = [sys.executable, "-c", BOT, site.url, secret_of(user), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={}) as process:
        try:
            yield process
        finally:
            process.kill()


def last_words(process):
    said = process.communicate(timeout=600)[0]
    assert process.returncode == 0
    return said.strip()


def result(fight):
    fight.refresh_from_db()
    assert fight.status == "finished"
    return f"{fight.title}: {fight.winner or 'nobody'} wins"


def test_the_manuals_bot_plays_out_a_practice_fight(site, owner):
    with bot(site, owner) as process:
        assert last_words(process) == result(Fight.objects.get())


@pytest.mark.parametrize("game", games())
def test_two_of_the_manuals_bots_play_out_a_spar(site, owner, other, game):
    factories.offer(game)
    fight = factories.make_fight(
        *(make_character(user, user.username, game=game) for user in (owner, other))
    ).fight
    with ExitStack() as running:
        bots = [running.enter_context(bot(site, user, fight.pk)) for user in (owner, other)]
        assert [last_words(each) for each in bots] == [result(fight)] * 2


@contextmanager
def events(site, fight_id, **headers):
    def read(lines):
        for line in lines:
            if line.startswith("id: "):
                news = json.loads(next(lines).removeprefix("data: "))
                validator("api/fights/<int:fight_id>/stream/", "get", 200).validate(news)
                yield int(line[4:]), news

    address = f"{site.url}/api/fights/{fight_id}/stream/"
    with httpx.stream("GET", address, headers=headers, timeout=60, trust_env=False) as response:
        yield read(response.iter_lines())


def test_the_stream_resumes_and_brings_each_entry_as_the_log_has_it(site, owner, other):
    scene = factories.make_fight(owner, other)
    with events(site, scene.fight.pk, **{"Last-Event-ID": "1"}) as stream:
        scene = factories.move(scene, "physical-strikes")
        received = dict(islice(stream, scene.fight.number - 1))
    log = Api().get(f"fights/{scene.fight.pk}/log/?after=1")["results"]
    assert {number: news["entry"] for number, news in received.items()} == {e["number"]: e for e in log}
    assert received[scene.fight.number]["board"] == Api().get(f"fights/{scene.fight.pk}/")["board"]


def test_a_practice_fights_stream_tells_nothing_but_numbers(site, owner, gm):
    with events(site, Props(owner, gm)["lesson"]) as stream:
        assert next(stream) == (1, {"entry": None, "fight": None, "board": None})


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "0/stream/", 404), ("GET", "1/stream/?after=x", 400), ("POST", "1/stream/", 405)],
)
def test_the_stream_refuses_in_the_same_shape(site, method, path, status):
    response = httpx.request(method, f"{site.url}/api/fights/{path}", trust_env=False)
    assert response.status_code == status
    validator("", "get", status).validate(response.json())
