"""The hub alone, on a made-up log. tests/faults/ has it on the real server."""

import asyncio
import json

import pytest
from django.db import OperationalError

from dragonworld.server import database, feeds, rush, streams
from tests.wire import take_events


class Stands:
    def __init__(self, monkeypatch):
        self.length = 3
        self.fetches = 0
        self.failures = 0
        self.notices = asyncio.Queue()
        monkeypatch.setattr(database, "notifications", self.notifications)
        self.hub = streams.Hub({"/battles/": self.updates, "/api/fights/": self.updates})

    def updates(self, fight, after):
        self.fetches += 1
        if self.failures:
            self.failures -= 1
            raise OperationalError
        return [(n, f"<p>{n}</p>") for n in range(after + 1, self.length + 1)] if fight == 1 else None

    async def notifications(self, channel):
        while True:
            yield await self.notices.get()

    def play(self, commands=1, notice="1"):
        self.length += commands
        self.notices.put_nowait(notice)

    async def seat(self, **request):
        watcher = Watcher(self.hub, **request)
        await until(lambda: watcher.status)
        return watcher


class Watcher:
    def __init__(
        self, hub, fight=1, after="", last_event_id="", address="127.0.0.1", method="GET", kind="/battles/"
    ):
        self.status, self.received = None, b""
        self.reading, self.gone = asyncio.Event(), asyncio.Event()
        self.reading.set()
        scope = {
            "method": method,
            "path": f"{kind}{fight}/stream/",
            "client": (address, 1),
            "query_string": f"after={after}".encode(),
            "headers": [(b"last-event-id", last_event_id.encode())],
        }
        self.task = asyncio.create_task(hub(hub.topic(scope["path"]), scope, self.receive, self.send))

    async def receive(self):
        await self.gone.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        await self.reading.wait()
        self.status = message.get("status", self.status)
        self.received += message.get("body", b"")

    async def through(self, number):
        await until(lambda: number in take_events(self.received)[0])
        return take_events(self.received)[0]


async def until(check):
    async with asyncio.timeout(20):
        while not check():
            await asyncio.sleep(0.001)


def in_the_stands(test):
    def run(monkeypatch, settings):
        async def main():
            stands = Stands(monkeypatch)
            stands.settings, stands.monkeypatch = settings, monkeypatch
            stands.running = asyncio.create_task(stands.hub.run())
            await test(stands)

        asyncio.run(main())

    return run


@in_the_stands
async def test_an_event_is_fetched_once_for_all_spectators(stands):
    watchers = [await stands.seat(after=3) for _ in range(20)]
    stands.play()
    assert [await watcher.through(4) for watcher in watchers] == [[4]] * 20
    assert stands.fetches == 2


@in_the_stands
async def test_news_waits_for_the_requests_in_hand(stands):
    stands.monkeypatch.setattr(feeds, "RUSH", busy := rush.Rush())
    stands.monkeypatch.setattr(rush, "PATIENCE_SECONDS", 3600)
    watcher = await stands.seat(after=3)
    with busy.request():
        stands.play()
        await asyncio.sleep(0.05)
        assert stands.fetches == 1
    assert await watcher.through(4) == [4]


@in_the_stands
async def test_a_request_that_never_ends_keeps_no_news_back(stands):
    stands.monkeypatch.setattr(feeds, "RUSH", busy := rush.Rush())
    watcher = await stands.seat(after=3)
    with busy.request():
        stands.play()
        assert await watcher.through(4) == [4]


@in_the_stands
async def test_a_reconnect_resumes_from_its_last_event_not_from_its_address(stands):
    await stands.seat(after=3)
    watcher = await stands.seat(after=0, last_event_id="1")
    stands.play(2)
    assert await watcher.through(5) == [2, 3, 4, 5]


@in_the_stands
async def test_a_spectator_from_the_future_costs_the_others_nothing(stands):
    await stands.seat(after=999)
    watcher = await stands.seat(after=3)
    stands.play()
    assert await watcher.through(4) == [4]


@in_the_stands
async def test_a_slow_spectator_holds_up_nobody_and_misses_nothing(stands):
    slow, quick = await stands.seat(), await stands.seat()
    slow.reading.clear()
    for _ in range(3 * feeds.KEPT):
        stands.play()
        await quick.through(stands.length)
    assert len(stands.hub.feeds["/battles/", 1].events) == feeds.KEPT + 1
    slow.reading.set()
    assert await slow.through(stands.length) == list(range(1, stands.length + 1))


@in_the_stands
async def test_a_stalled_spectator_is_dropped_and_a_quiet_one_is_kept(stands):
    stands.monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    stalled, quiet = await stands.seat(), await stands.seat()
    stalled.reading.clear()
    await until(stalled.task.done)
    assert b"\n:\n\n" in quiet.received
    assert not quiet.task.done()


@in_the_stands
async def test_what_happened_while_the_database_was_away_is_sent(stands):
    watcher = await stands.seat(after=3)
    stands.failures = 1
    stands.play(2, notice=None)
    assert await watcher.through(5) == [4, 5]


@in_the_stands
async def test_leaving_frees_everything(stands):
    watcher = await stands.seat(address="192.0.2.1")
    watcher.gone.set()
    await watcher.task
    assert not any([stands.hub.feeds, stands.hub.spectators, stands.hub.addresses])


@in_the_stands
async def test_shutdown_closes_the_streams(stands):
    watcher = await stands.seat()
    stands.running.cancel()
    await until(watcher.task.done)
    assert watcher.task.result() is None


@in_the_stands
async def test_bad_requests_are_refused(stands):
    assert (await stands.seat(fight=2)).status == 404
    assert (await stands.seat(method="POST")).status == 405
    for after in ("-1", "x", "1e3", "9" * 30, "٣"):
        assert (await stands.seat(after=after)).status == 400
    stands.failures = 1
    assert (await stands.seat()).status == 503


@in_the_stands
async def test_each_kind_of_stream_has_the_news_and_its_own_form_of_refusal(stands):
    watchers = [await stands.seat(after=3, kind=kind) for kind in stands.hub.kinds]
    stands.play()
    assert [await watcher.through(4) for watcher in watchers] == [[4], [4]]
    assert json.loads((await stands.seat(fight=2, kind="/api/fights/")).received)["code"] == "not_found"
    assert stands.hub.topic("/characters/1/stream/") is None


@in_the_stands
async def test_streams_are_limited_by_address_and_in_all(stands):
    stands.settings.MAX_STREAMS_PER_ADDRESS, stands.settings.MAX_STREAMS = 1, 4
    addresses = ["2001:db8::1", "2001:db8::2", "192.0.2.1", "::ffff:192.0.2.1", "::1", "::1", "192.0.2.2"]
    statuses = [(await stands.seat(address=address)).status for address in addresses]
    assert statuses == [200, 429, 200, 429, 200, 200, 503]


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
def test_no_text_can_end_its_event_or_forge_another(line_end):
    event = feeds.encode(7, f"a{line_end}{line_end}id: 9\u2028b")
    assert event == "id: 7\ndata: a\ndata: \ndata: id: 9\u2028b\n\n".encode()
