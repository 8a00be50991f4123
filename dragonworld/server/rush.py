"""Requests go before spectators' news, since the two share one interpreter."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PATIENCE_SECONDS = 0.1


class Rush:
    """The requests that are being answered."""

    def __init__(self) -> None:
        self.requests = 0
        self.over = asyncio.Event()

    @contextmanager
    def request(self) -> Iterator[None]:
        self.requests += 1
        self.over.clear()
        try:
            yield
        finally:
            self.requests -= 1
            if not self.requests:
                self.over.set()

    async def lull(self) -> None:
        """Wait until there are none, but not for long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.requests:
                    await self.over.wait()


RUSH = Rush()
