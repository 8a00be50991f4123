"""Background work. Declare a job in a module of an app's `jobs` package, and `serve` runs it."""

from collections.abc import Callable
from dataclasses import dataclass

from dragonworld.server.rows import run

CHANNEL = "jobs"


@dataclass(frozen=True)
class Job:
    work: Callable[[], bool | None]
    every: float
    heavy: bool

    @property
    def name(self) -> str:
        return f"{self.work.__module__}.{self.work.__name__}"

    def __call__(self) -> bool | None:
        return self.work()


JOBS: list[Job] = []


def job(*, every: float, heavy: bool = False) -> Callable[[Callable[[], bool | None]], Job]:
    """Run a function at start-up, when woken, and `every` seconds after its last run.

    It never runs twice at once, even with several servers, but each server keeps its own timer: the
    function must find out from the database what is due. It returns True to be run again at once.
    A `heavy` job, one that computes rather than waits, gets a low-priority process to itself.
    """

    def declare(work: Callable[[], bool | None]) -> Job:
        JOBS.append(Job(work, every, heavy))
        return JOBS[-1]

    return declare


def wake(job: Job) -> None:
    """Run a job as soon as the current transaction commits."""
    run("SELECT pg_notify(%s, %s)", CHANNEL, job.name)
