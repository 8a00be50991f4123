"""Each watched fight's recent events, fetched and encoded once for all of its spectators."""

import asyncio
import logging
from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter

from django.db import connection

from dragonworld.server.rush import RUSH

Updates = Callable[[int, int], list[tuple[int, str]] | None]

KEPT = 4  # Each can hold a whole stage. A spectator who is further behind catches up from the database.

logger = logging.getLogger(__name__)
threads = ThreadPoolExecutor(2, thread_name_prefix="feeds")


def encode(number: int, html: str) -> bytes:
    # Bytes split at CR, LF and CRLF only, which are exactly the line ends of an event stream.
    return b"id: %d\ndata: %b\n\n" % (number, b"\ndata: ".join(html.encode().splitlines()))


class Feed:
    def __init__(self, fight: int, updates: Updates, after: int) -> None:
        self.fight = fight
        self.updates = updates
        self.floor = after  # `events` holds everything after this number.
        self.events: list[tuple[int, bytes]] = []
        self.exists: bool | None = None  # Unknown until the first fetch.
        self.spectators: set[Callable[[], None]] = set()  # Each is called when there is news.
        self.fetching = asyncio.Lock()
        self.stale = False
        self.refreshing: asyncio.Task[None] | None = None

    @property
    def head(self) -> int:
        return self.events[-1][0] if self.events else self.floor

    def since(self, after: int) -> bytes:
        if after == self.head - 1:
            return self.events[-1][1]
        return b"".join(
            event for _, event in self.events[bisect_right(self.events, after, key=itemgetter(0)) :]
        )

    async def reach_back(self, after: int) -> None:
        """Make sure that `since(after)` misses nothing."""
        async with self.fetching:
            if self.exists is None or after < self.floor:
                self.events, self.floor = await self._fetch(after), after
                self.wake()

    def refresh(self) -> None:
        self.stale = True
        if not self.refreshing or self.refreshing.done():
            self.refreshing = asyncio.create_task(self._refresh())

    def wake(self) -> None:
        for spectator in self.spectators:
            spectator()

    async def _refresh(self) -> None:
        while self.stale and self.spectators:
            await RUSH.lull()
            self.stale = False
            try:
                async with self.fetching:
                    fresh = await self._fetch(self.head)
                    if len(self.events) > KEPT:
                        self.floor, self.events = self.events[-KEPT - 1][0], self.events[-KEPT:]
                    self.events += fresh
            except Exception:
                logger.exception("Could not fetch the news of fight %d; trying again", self.fight)
                self.stale = True
                await asyncio.sleep(1)
            else:
                self.wake()

    async def _fetch(self, after: int) -> list[tuple[int, bytes]]:
        def fetch() -> list[tuple[int, str]] | None:
            try:
                return self.updates(self.fight, after)
            finally:
                connection.close()

        rows = await asyncio.get_running_loop().run_in_executor(threads, fetch)
        self.exists = rows is not None
        return [(number, encode(number, html)) for number, html in rows or []]
