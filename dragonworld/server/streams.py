"""Server-sent events for spectators, who hold no thread and no database connection."""

import asyncio
import ipaddress
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qs

from django.conf import settings
from django.db import OperationalError

from dragonworld.server import database
from dragonworld.server.feeds import Feed, Updates
from dragonworld.server.http import Receive, Scope, Send, answer, header

PATH = re.compile(r"(/[a-z/]+/)([0-9]{1,18})/stream/")
CHANNEL = "fights"
HEARTBEAT_SECONDS = 15
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # Tells nginx to pass each event on at once.
]


class Spectator:
    """One open stream."""

    __slots__ = ("after", "beats_missed", "feed", "news", "task")

    def __init__(self, feed: Feed, after: int) -> None:
        self.feed = feed
        self.after = after
        self.beats_missed = 0
        self.news: asyncio.Future[None] | None = None
        self.task = asyncio.current_task()

    def wake(self) -> None:
        if self.news and not self.news.done():
            self.news.set_result(None)

    def drop(self, _: object = None) -> None:
        if self.task:
            self.task.cancel()

    async def follow(self, send: Send) -> None:
        feed = self.feed
        body = b"retry: 1000\n\n"
        while feed.exists:
            if body:
                await send({"type": "http.response.body", "body": body, "more_body": True})
                self.beats_missed = 0
            if self.after >= feed.head:
                self.news = asyncio.get_running_loop().create_future()
                await self.news
            if self.after < feed.floor:
                await feed.reach_back(self.after)
            if self.after < feed.head:
                body, self.after = feed.since(self.after), feed.head
            else:
                body = b":\n\n" if self.beats_missed else b""


class Hub:
    """The ASGI application for streams. `kinds` has what to send, by the path before the fight's number."""

    def __init__(self, kinds: Mapping[str, Updates]) -> None:
        self.kinds = kinds
        self.feeds: dict[tuple[str, int], Feed] = {}
        self.spectators: set[Spectator] = set()
        self.addresses: Counter[str] = Counter()
        self.closed = False

    def topic(self, path: str) -> tuple[str, int] | None:
        """The kind of stream and the fight that a path asks for, if it is a stream's."""
        match = PATH.fullmatch(path)
        return (match[1], int(match[2])) if match and match[1] in self.kinds else None

    async def __call__(self, topic: tuple[str, int], scope: Scope, receive: Receive, send: Send) -> None:
        query = parse_qs(scope["query_string"].decode("latin-1"))
        after = header(scope, b"last-event-id") or query.get("after", ["0"])[0]
        address = network_of(scope["client"][0])
        if scope["method"] != "GET":
            await answer(scope, send, 405, "A stream is read with GET.", allow="GET")
        elif not re.fullmatch("[0-9]{1,9}", after):
            await answer(scope, send, 400, "Last-Event-ID and `after` must be the number of a command.")
        elif self.closed or len(self.spectators) >= settings.MAX_STREAMS:
            await answer(scope, send, 503, "The stands are full. Try again soon.", retry_after="30")
        elif address and self.addresses[address] >= settings.MAX_STREAMS_PER_ADDRESS:
            await answer(scope, send, 429, "Too many fights are open from your address.", retry_after="30")
        else:
            await self._seat(topic, int(after), address, scope, receive, send)

    async def _seat(
        self, topic: tuple[str, int], after: int, address: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        if topic not in self.feeds:
            kind, fight = topic
            self.feeds[topic] = Feed(fight, self.kinds[kind], after)
        feed = self.feeds[topic]
        spectator = Spectator(feed, after)
        feed.spectators.add(spectator.wake)
        self.spectators.add(spectator)
        self.addresses[address] += 1
        try:
            await self._stream(spectator, scope, receive, send)
        finally:
            self.spectators.remove(spectator)
            self.addresses[address] -= 1
            if not self.addresses[address]:
                del self.addresses[address]
            feed.spectators.remove(spectator.wake)
            if not feed.spectators:
                del self.feeds[topic]

    async def _stream(self, spectator: Spectator, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await spectator.feed.reach_back(spectator.after)
        except OperationalError, asyncio.CancelledError:
            return await answer(scope, send, 503, "The fight cannot be read just now.", retry_after="1")
        if not spectator.feed.exists:
            return await answer(scope, send, 404, "There is no such fight.")
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        departure = asyncio.create_task(until_gone(receive))
        departure.add_done_callback(spectator.drop)
        try:
            # However a stream ends, its reader reconnects and resumes from the last event's number.
            with suppress(asyncio.CancelledError, OperationalError):
                await spectator.follow(send)
        finally:
            departure.remove_done_callback(spectator.drop)
            departure.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):  # A stalled spectator never takes it.
                await send({"type": "http.response.body", "body": b""})
        return None

    async def run(self) -> None:
        """Pass on the database's news until cancelled, then close every stream."""
        try:
            await asyncio.gather(self._listen(), self._beat())
        finally:
            self.closed = True
            for spectator in self.spectators:
                spectator.drop()

    async def _listen(self) -> None:
        async for payload in database.notifications(CHANNEL):
            if payload is None:
                for feed in self.feeds.values():
                    feed.refresh()
            else:
                for kind in self.kinds:
                    if watched := self.feeds.get((kind, int(payload))):
                        watched.refresh()

    async def _beat(self) -> None:
        """Keep quiet streams open through proxies, and drop those that have stopped reading."""
        while True:
            # A slice at a time, so that thousands of heartbeats never hold up a move.
            spectators = list(self.spectators)
            slices = 150
            for start in range(slices):
                await asyncio.sleep(HEARTBEAT_SECONDS / slices)
                for spectator in spectators[start::slices]:
                    spectator.beats_missed += 1
                    if spectator.beats_missed > 2:
                        spectator.drop()
                    spectator.wake()


async def until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def network_of(client: str) -> str:
    """What counts as one visitor: an IPv4 address or an IPv6 /64. Empty for this machine, which is exempt."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:  # A proxy may forward any text.
        return client
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return ""
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False))
