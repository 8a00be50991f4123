"""Two servers on one DATABASE_URL are one site."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image

from battles.models import Fight
from dragonworld.world.models import Outgoing, World
from dragonworld.world.services import outbox, worlds
from sheets.services.portraits import set_portrait
from tests.battles.factories import fighter, look, make_fight
from tests.faults.spectator import Spectator
from tests.players import Table
from tests.site import Site, eventually, sharing_the_test_database
from tests.wire import Browser
from tests.world.discord import Discord, connect


@pytest.fixture
def discord():
    with Discord() as discord:
        yield discord


@pytest.fixture
def servers(transactional_db, tmp_path, discord):
    """Started by the test, so that it can first make some work fall due."""
    with ExitStack() as stack:
        variables = sharing_the_test_database() | {"DISCORD_API": discord.url}
        yield lambda: [stack.enter_context(Site(tmp_path / name, **variables)) for name in "ab"]


def test_two_servers_referee_one_fight(servers, owner, other):
    first, second = sites = servers()
    goku, picture = fighter(owner), BytesIO()
    Image.new("RGB", (9, 9), "orange").save(picture, "PNG")
    set_portrait(character=goku, by=owner, upload=BytesIO(picture.getvalue()))
    fight = make_fight(goku, other).fight.pk
    spectators = [Spectator(site, fight) for site in sites]
    table = Table(fight, [Browser(first, owner), Browser(second, other)])
    tabs = {user: [Browser(site, user) for site in sites] for user in (owner, other)}

    with ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            table.move()
            screen, scene = table.look(), look(Fight.objects.get(pk=fight))
            table.screen = None
            user = owner if scene.seats[scene.prompt.entrant].user_id == owner.pk else other
            option = next(option.key for option in scene.prompt.options if option.flow)
            data = {"seen": screen.number, "option": option}
            racing = [
                threads.submit(tab.post, f"/battles/{fight}/move/", data, htmx=True) for tab in tabs[user]
            ]
            assert sorted(reply.result().status for reply in racing) == [200, 409]

    numbers = list(range(1, Fight.objects.get(pk=fight).number + 1))
    for spectator in spectators:
        spectator.leave_after(numbers[-1])
        assert spectator.numbers == numbers
    portraits = [Browser(site).get(goku.portrait_url) for site in sites]
    assert [reply.status for reply in portraits] == [200, 200]
    assert portraits[0].body == portraits[1].body == bytes(goku.portrait.image)


def test_two_servers_do_scheduled_work_once(servers, discord):
    worlds.current()
    World.objects.update(next_quarter_at=timezone.now() - timedelta(minutes=1))
    servers()
    connect()
    discord.delay = 0.05
    for number in range(40):
        outbox.post(text=f"notice {number}")
    eventually(lambda: worlds.current().quarter and not Outgoing.objects.exists())
    assert [post for post in discord.contents if "notice" in post] == [f"notice {n}" for n in range(40)]
    assert worlds.current().quarter == 1


def test_one_server_with_two_web_processes_is_one_site(serve, owner, other):
    site, fight = serve("--processes", "2"), make_fight(owner, other).fight.pk
    eventually(lambda: len(site.web_processes()) == 2)
    spectators = [Spectator(site, fight) for _ in range(8)]  # The system deals them out between the two.
    table = Table(fight, [Browser(site, owner), Browser(site, other)])
    for _ in range(6):
        table.move()
    for spectator in spectators:
        spectator.leave_after(table.number)
        assert spectator.numbers == list(range(1, table.number + 1))
