"""The configured database, whether it is the private cluster or somebody else's server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import psycopg
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

AWAY = (OperationalError, InterfaceError)  # What a query raises when the database cannot be reached.
# Notices a server that vanished without closing the connection.
KEEPALIVE: dict[str, Any] = {"keepalives_idle": 20, "keepalives_interval": 5, "keepalives_count": 3}

logger = logging.getLogger(__name__)


def running() -> AbstractContextManager[None]:
    return settings.PRIVATE_CLUSTER.running() if settings.PRIVATE_CLUSTER else nullcontext()


def conninfo() -> str:
    """How to connect outside Django's pool."""
    parameters = KEEPALIVE | {"connect_timeout": 10} | connection.get_connection_params()
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    return psycopg.conninfo.make_conninfo("", **{key: parameters[key] for key in parameters.keys() & known})


@contextmanager
def alone(locks: psycopg.Connection[Any], name: str) -> Iterator[None]:
    """Wait until no other process of any server is doing the work of this name."""
    locks.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [name])
    try:
        yield
    finally:
        locks.execute("SELECT pg_advisory_unlock_all()")


async def notifications(channel: str) -> AsyncIterator[str | None]:
    """Each NOTIFY's payload, for ever. None follows each connection: anything may have been missed."""
    lost = False
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(conninfo(), autocommit=True) as listener:
                await listener.execute(psycopg.sql.SQL("LISTEN {}").format(psycopg.sql.Identifier(channel)))
                if lost:
                    # Requests would find the pool's dead connections one by one, pausing after each.
                    await asyncio.to_thread(connection.pool.check)  # type: ignore[attr-defined]
                    logger.warning("The database is back")
                lost = False
                yield None
                async for notice in listener.notifies():
                    yield notice.payload
        except psycopg.OperationalError as error:
            if not lost:
                logger.warning("Lost the database, and waiting for it: %s", error)
            lost = True
            await asyncio.sleep(0.25)
