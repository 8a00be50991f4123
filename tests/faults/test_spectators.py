"""Streams on the real server."""

from contextlib import ExitStack

from django.db import connection, transaction

from battles.services import remarks
from dragonworld.world.models import Tally
from tests.battles.factories import make_fight, play_out, sent
from tests.faults.spectator import Spectator
from tests.players import Table
from tests.wire import Browser, open_stream, take_events


def read_through(stream, number):
    numbers, unread = [], b""
    while number not in numbers:
        chunk = stream.recv(2**20)
        assert chunk, unread
        found, unread = take_events(unread + chunk)
        numbers += found
    return numbers


def test_a_spectator_who_drops_and_reconnects_gets_every_event_once_in_order(serve, owner, other):
    site, scene, numbers = serve(), make_fight(owner, other), []
    path = f"/battles/{scene.fight.pk}/stream/"
    for _ in range(4):
        scene = play_out(scene, most=2)
        with open_stream(site.port, path, {"Last-Event-ID": numbers[-1]} if numbers else {}) as stream:
            numbers += read_through(stream, (scene := play_out(scene, most=1)).fight.number)
    assert numbers == list(range(1, scene.fight.number + 1))


def test_stalled_spectators_hold_up_nobody(serve, owner, other):
    """More of them than the server has threads or connections, each with more waiting than a socket holds."""
    site, scene = serve(), make_fight(owner, other)
    path = f"/battles/{scene.fight.pk}/stream/"
    stalled = [open_stream(site.port, path) for _ in range(20)]
    spectator = Spectator(site, scene.fight.pk)
    with transaction.atomic():
        for _ in range(250):  # Escaped, each is 20 KB.
            Tally.objects.all().delete()
            remarks.say(**sent(scene, owner), text="&" * 4000, entrant="goku")
    table = Table(scene.fight.pk, [Browser(site, owner), Browser(site, other)])
    for _ in range(30):
        table.move()
    spectator.leave_after(table.number)
    assert spectator.numbers == read_through(stalled[0], table.number)
    for stream in stalled:
        stream.close()


def test_a_spectator_holds_no_thread_and_no_database_connection(serve, cluster, owner, other):
    site, scene = serve(), make_fight(owner, other)
    threads = site.web_process().num_threads()
    streams = [open_stream(site.port, f"/battles/{scene.fight.pk}/stream/") for _ in range(200)]
    for stream in streams:
        read_through(stream, scene.fight.number)
    assert site.web_process().num_threads() < threads + 10
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity")
        assert cursor.fetchone()[0] < 60
    assert site.stop() == 0
    for stream in streams:
        with stream:
            while stream.recv(2**16):
                pass
    assert "Killing worker" not in site.output  # Shutdown closed the streams, and did not wait on them.
    assert "ERROR" not in site.output


def test_behind_a_proxy_limits_follow_the_visitor(serve, owner, other):
    site = serve(SITE_URL="https://play.example.org", MAX_STREAMS_PER_ADDRESS="1")
    path = f"/battles/{make_fight(owner, other).fight.pk}/stream/"
    with ExitStack() as streams:

        def status(forwarded):
            stream = streams.enter_context(open_stream(site.port, path, {"X-Forwarded-For": forwarded}))
            return int(stream.recv(100).split()[1])

        # The proxy adds the last address. Any before it are the visitor's own claims.
        statuses = list(map(status, ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.3, 192.0.2.1"]))
    assert statuses == [200, 200, 429, 429]
    visitor = Browser(site, headers={"Host": "play.example.org", "X-Forwarded-For": "192.0.2.1"})
    assert visitor.get("/battles/").headers["Location"] == "https://play.example.org/battles/"
    assert (
        "max-age"
        in visitor.get("/", headers={"X-Forwarded-Proto": "https"}).headers["Strict-Transport-Security"]
    )
    assert site.healthy()

    def refused(address, attempt):
        headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": f"10.0.0.{attempt}, {address}"}
        headers["Origin"] = "https://play.example.org"
        return visitor.post("/accounts/login/", {}, headers=headers).status == 429

    assert any(refused("192.0.2.1", attempt) for attempt in range(200))
    assert not refused("192.0.2.2", 1)
