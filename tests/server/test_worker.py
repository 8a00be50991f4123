import asyncio
import threading

import pytest
from django.db import transaction

from dragonworld.server import database, jobs, worker
from tests.site import eventually

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def start():
    runners = []

    def start(work):
        runners.append(worker.Runner(jobs.Job(work, every=3600, heavy=False)))
        runners[-1].start()
        return runners[-1]

    yield start
    for runner in runners:
        runner.stop()
        runner.join()


def test_a_job_never_runs_on_two_servers_at_once(start):
    inside, company = [], []

    def work():
        inside.append(1)
        threading.Event().wait(0.005)
        company.append(len(inside))
        inside.pop()
        return len(company) < 20

    start(work), start(work)
    eventually(lambda: len(company) >= 20)
    assert set(company) == {1}


def test_a_job_that_fails_is_tried_again(start, monkeypatch, caplog):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0)
    runs = []

    def work():
        runs.append(1)
        if len(runs) == 1:
            raise ValueError("Senzu beans ran out")

    start(work)
    eventually(lambda: len(runs) == 2)
    assert "Senzu beans ran out" in caplog.text


def test_a_wake_during_a_run_brings_another(start):
    runs, woken = [], threading.Event()
    runner = start(lambda: runs.append(1) or not woken.wait())
    eventually(lambda: runs)
    runner.woken.set()
    woken.set()
    assert eventually(lambda: len(runs) == 2)


def test_a_wake_is_heard_only_if_its_transaction_commits():
    def wake(work, commit):
        with transaction.atomic():
            jobs.wake(jobs.Job(work, every=1, heavy=False))
            transaction.set_rollback(not commit)

    with asyncio.Runner() as loop:
        notices = database.notifications(jobs.CHANNEL)

        async def heard():
            return await anext(notices)

        assert loop.run(heard()) is None
        wake(min, commit=False)
        wake(max, commit=True)
        assert loop.run(heard()) == "builtins.max"
