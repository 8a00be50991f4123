"""Kill the server, or Postgres, in the middle of play."""

import http.client
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import groupby
from random import Random

import psutil
import psycopg
import pytest
from django.db import Error, connection

from battles import history
from battles.models import Entry, Fight
from dragonworld.world.models import Outgoing
from dragonworld.world.services import outbox
from tests.battles.factories import fighter, make_fight
from tests.cast import make_user
from tests.faults.spectator import Spectator
from tests.players import Table
from tests.site import eventually
from tests.wire import Browser
from tests.world.discord import Discord, connect

TABLES = 3


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def postgres(cluster):
    postmaster = psutil.Process(cluster.pid())
    return [postmaster, *postmaster.children()]


def kill_server(site, cluster, random):
    """The whole of it, as a power cut would; or its first process alone; or the one that serves pages."""
    family = [process for process in site.family() if process not in postgres(cluster)]
    victims = random.choice([family + postgres(cluster), family, family[:1], [site.web_process()]])
    kill(victims)
    psutil.wait_procs([victim for victim in victims if victim != family[0]], 1)
    # A web process that dies twice within seconds ends the server, which systemd then starts again.
    if family[0] in victims or eventually(lambda: site.process.poll() or site.healthy()) is not True:
        assert site.process.wait(), "systemd restarts only a server that has failed"
        eventually(site.port_is_free)
        site.start()


def kill_postgres(site, cluster, random):
    """All of it, or the postmaster alone, or one of its children, which makes it restart the rest."""
    family = postgres(cluster)
    kill(random.choice([family, family[:1], [random.choice(family[1:])]]))


class Players:
    """A pair who play one fight after another, and remember each move that the site acknowledged."""

    def __init__(self, site, number):
        users = [make_user(f"player-{number}{side}") for side in "ab"]
        self.site = site
        self.browsers = [Browser(site, user) for user in users]
        self.characters = [fighter(user, skills={"constitution": "S"}) for user in users]
        self.acknowledged = []
        self.spectators = {}

    def new_fight(self):
        with suppress(Error, psycopg.Error), closing(connection):
            return make_fight(*self.characters).fight.pk

    def play(self, ending):
        while True:
            fight = eventually(self.new_fight, 300)
            table = Table(fight, self.browsers)
            self.spectators[fight] = Spectator(self.site, fight)
            while not table.over:
                if ending.wait(0.1):
                    return
                with suppress(OSError, http.client.HTTPException):
                    if move := table.move():
                        self.acknowledged.append((fight, move.seen, move.option))
            self.spectators[fight].leave_after(table.number)


@pytest.mark.parametrize("fault", [kill_server, kill_postgres])
def test_nothing_is_lost_or_done_twice(serve, cluster, kills, fault):
    random, ending = Random(kills), threading.Event()
    with Discord() as discord, ThreadPoolExecutor(TABLES) as threads:
        connect()
        site = serve(DISCORD_API=discord.url)
        pairs = [Players(site, number) for number in range(TABLES)]
        games = [threads.submit(pair.play, ending) for pair in pairs]

        def play_resumes():
            before = [len(pair.acknowledged) for pair in pairs]
            eventually(
                lambda: all(
                    game.result() if game.done() else len(pair.acknowledged) > moves + 1
                    for game, pair, moves in zip(games, pairs, before, strict=True)
                ),
                120,
            )

        try:
            for number in range(kills):
                play_resumes()
                connection.close()
                connection.pool.check()
                for letter in "abc":
                    outbox.post(text=f"notice {number}{letter}")
                time.sleep(random.random() / 4)
                fault(site, cluster, random)
                time.sleep(0.2)
            play_resumes()
        finally:
            ending.set()
        for game in games:
            game.result()
        connection.close()
        connection.pool.check()

        for pair in pairs:
            check_log(pair)
        eventually(lambda: not Outgoing.objects.exists())
    # A post that was on its way at the kill is sent again, since Discord may not have had it.
    notices = [post for post, _ in groupby(discord.contents) if post.startswith("notice")]
    assert notices == [f"notice {number}{letter}" for number in range(kills) for letter in "abc"]
    print(f"{kills} kills, {sum(len(pair.acknowledged) for pair in pairs)} acknowledged moves")


def check_log(pair):
    assert len({move[:2] for move in pair.acknowledged}) == len(pair.acknowledged)
    for fight in Fight.objects.filter(pk__in=pair.spectators):
        numbers, spectator = list(range(1, fight.number + 1)), pair.spectators[fight.pk]
        lines = history.lines(fight)
        assert [line.number for line in lines] == numbers
        assert fight.entries.count() == fight.number
        for _, seen, option in (move for move in pair.acknowledged if move[0] == fight.pk):
            assert lines[seen].kind == Entry.Kind.MOVE
            assert option.startswith(lines[seen].record.command.move)
        spectator.leave_after(fight.number)
        assert spectator.numbers == numbers
