"""A process that runs jobs, each in a thread of its own."""

import asyncio
import logging
import os
import signal
import threading
import time
from importlib import import_module

import django
import psycopg
from django.db import connection

from dragonworld.server import database, discovery, jobs
from dragonworld.server.processes import die_with_parent

RETRY_SECONDS = 5
GRACE_SECONDS = 5

logger = logging.getLogger(__name__)


def declared() -> list[jobs.Job]:
    import_module("dragonworld.server.backups")
    discovery.modules("jobs")
    return jobs.JOBS


def groups() -> list[list[str]]:
    """The names of the jobs for each worker process."""
    light = [job.name for job in declared() if not job.heavy]
    return [light, *([job.name] for job in declared() if job.heavy)]


class Runner(threading.Thread):
    def __init__(self, job: jobs.Job) -> None:
        super().__init__(name=job.name, daemon=True)
        self.job = job
        self.woken = threading.Event()
        self.stopping = False

    def run(self) -> None:
        while not self.stopping:
            try:
                with psycopg.connect(database.conninfo(), autocommit=True) as locks:
                    while not self.stopping:
                        self.woken.clear()
                        with database.alone(locks, self.job.name):
                            again = self._work()
                        if not again:
                            self.woken.wait(self.job.every)
            except psycopg.OperationalError:
                self.woken.wait(1)  # The listener reports the outage, and wakes us when it is over.
                self.woken.clear()
            except Exception:
                logger.exception("%s failed; trying again", self.job.name)
                time.sleep(RETRY_SECONDS)

    def _work(self) -> bool | None:
        try:
            return self.job()
        finally:
            connection.close()

    def stop(self) -> None:
        self.stopping = True
        self.woken.set()


async def wake_on_notice(runners: dict[str, Runner]) -> None:
    async for name in database.notifications(jobs.CHANNEL):
        for runner in runners.values():
            if name in (None, runner.name):
                runner.woken.set()


def main(names: list[str]) -> None:
    die_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    django.setup()
    runners = {job.name: Runner(job) for job in declared() if job.name in names}
    if any(runner.job.heavy for runner in runners.values()):
        os.nice(10)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for runner in runners.values():
            runner.start()
        asyncio.run(wake_on_notice(runners))
    except KeyboardInterrupt:
        deadline = time.monotonic() + GRACE_SECONDS
        for runner in runners.values():
            runner.stop()
        for runner in filter(Runner.is_alive, runners.values()):
            runner.join(max(0, deadline - time.monotonic()))
