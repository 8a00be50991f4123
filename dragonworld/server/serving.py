"""Runs the site: the database, the web processes and the job workers, and keeps them running."""

import logging
import multiprocessing
import resource
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

import psycopg
from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from dragonworld.server import worker
from dragonworld.server.errors import HostError

OPEN_FILES = 65_536  # Each spectator is one.

logger = logging.getLogger(__name__)


def check_free(host: str, port: int) -> None:
    """Granian would quietly share a port with another copy of itself, serving two worlds by turns."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise HostError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None


@contextmanager
def supervised() -> Iterator[None]:
    """Run the job workers, and start again any of them, or the private cluster, that dies."""
    stopping = threading.Event()
    workers: dict[tuple[str, ...], BaseProcess | None] = dict.fromkeys(map(tuple, worker.groups()))

    def supervise() -> None:
        while not stopping.is_set():
            for names, process in workers.items():
                if not process or not process.is_alive():
                    process = multiprocessing.get_context("spawn").Process(target=worker.main, args=[names])
                    process.start()
                    workers[names] = process
            if settings.PRIVATE_CLUSTER and not settings.PRIVATE_CLUSTER.alive():
                logger.warning("Postgres stopped; starting it again")
                try:
                    settings.PRIVATE_CLUSTER.start()
                except (HostError, psycopg.OperationalError) as error:
                    logger.error("%s", error)
                    stopping.wait(2)
            stopping.wait(0.5)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
        for process in filter(None, workers.values()):
            process.terminate()
        for process in filter(None, workers.values()):
            process.join(worker.GRACE_SECONDS + 2)
            process.kill()


def announce_when_up(host: str, port: int, announce: Callable[[], None]) -> None:
    """The port opens only once a web process has loaded, and a link shown sooner would not work."""

    def wait() -> None:
        while True:
            try:
                socket.create_connection((host, port)).close()
            except OSError:
                threading.Event().wait(0.05)
            else:
                return announce()

    threading.Thread(target=wait, daemon=True).start()


def serve(target: str, *, host: str, port: int, processes: int, announce: Callable[[], None]) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    server = Granian(
        target,
        address=host,
        port=port,
        workers=processes,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        backlog=4096,
        backpressure=settings.MAX_STREAMS + 1024,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.warning,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    )
    # Closing the terminal stops the site cleanly, unless it runs under nohup. Granian would reload.
    hangup = signal.SIG_IGN if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else None
    server.on_startup(lambda: signal.signal(signal.SIGHUP, hangup or server.signal_handler_interrupt))
    server.on_startup(lambda: announce_when_up(host, port, announce))
    with supervised():
        server.serve()
