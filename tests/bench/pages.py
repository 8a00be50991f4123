"""Every page, API call and command-line command, on a small world and on a large one.

PAGES, a regular expression, picks requests by name. Each line gives the large world's time beside the bare
view's, then the small world's ratio, then the queries on each.
"""

import os
import re
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from battles.models import Entry, Fight
from dragonworld.world.models import Tally
from sheets.models import Character
from tests.bench import visits
from tests.site import dragonworld

NEEDS_SERVER = False
ON_REQUEST = True
# The target leaves out password hashing, uploads, bulk exports and simulations.
EXEMPT = re.compile(r"account-export|fight-copy,|download|PUT .*/portrait/|import/|calendar.turn")
FIGHT_TABLES = (
    "battles_fight",
    "battles_entry",
    "battles_participant",
    "battles_remark",
    "battles_aftermath",
)


@dataclass
class Timing:
    ours: float
    bare: float
    queries: int


def queries_of(request):
    client = Client(SERVER_NAME="localhost")
    if request.user:
        client.force_login(request.user)
    content_type = request.headers.get("Content-Type", "")
    with CaptureQueriesContext(connection) as queries:
        client.generic(request.method, request.path, request.body, content_type, headers=request.headers)
    return queries.captured_queries


def timing_of(bench, visit, browser_for):
    request = visit.request if visit.writes else cache(visit.request)

    def step():
        made = request()
        if EXEMPT.search(visit.name):  # These have tight rate limits.
            Tally.objects.all().delete()
        browser = bench.warm_browser(made.user) if visit.writes else browser_for(made.user)
        return browser.request(made.method, made.path, body=made.body, headers=made.headers)

    ours, bare = bench.medians(
        step, bench.bare, rounds=7 if visit.writes else 21, warm_up=0 if bench.quick else 2
    )
    Tally.objects.all().delete()
    return Timing(ours, bare, len(queries_of(request())))


def time_pages(bench):
    browser_for, found = cache(bench.browser), {}
    for visit in chain(visits.linked(browser_for), visits.tabled()):
        if visit.name not in found and re.search(os.environ.get("PAGES", ""), visit.name):
            try:
                found[visit.name] = timing_of(bench, visit, browser_for)
            except Exception as error:
                bench.note(f"{visit.name} could not be timed: {error!r:.200}", met=False)
    return found


def time_commands(bench):
    def seconds(*arguments, data=settings.DATA):
        started = time.perf_counter()
        done = dragonworld(*arguments, "--data", data, timeout=3600)
        assert done.returncode == 0, done.stderr
        return f"{arguments[0]} {time.perf_counter() - started:.1f} s"

    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "world.zip")
        times = [seconds("reset-link", "goku"), seconds("backup", saved)]
        times.append(seconds("restore", saved, data=Path(folder, "restored")))
        size = saved.stat().st_size / 2**20
    connection.close()
    bench.site.stop()
    started = time.perf_counter()
    bench.site.start()
    times.append(f"serve answers after {time.perf_counter() - started:.1f} s")
    bench.note(f"  {', '.join(times)}; the backup is {size:,.0f} MB")


def describe_world(bench):
    fights = Fight.objects.count()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_total_relation_size(unnest(%s::regclass[]))", [list(FIGHT_TABLES)])
        sizes = dict(zip(FIGHT_TABLES, (size / fights for (size,) in cursor), strict=True))
    parts = ", ".join(f"{table.removeprefix('battles_')} {size:,.0f}" for table, size in sizes.items())
    bench.note(
        f"The {bench.world} world: {Character.objects.count():,} characters, {fights:,} fights of "
        f"{Entry.objects.count() / fights:.0f} entries\n"
        f"  stored for each fight, with indexes: {sum(sizes.values()):,.0f} bytes ({parts})"
    )


def run(bench):
    timings = []
    for world in ("small",) if bench.quick else ("small", "large"):
        with bench.serving(world):
            describe_world(bench)
            timings.append(time_pages(bench))
            if "PAGES" not in os.environ:
                time_commands(bench)
    small, large = timings[0], timings[-1]
    for name, timing in sorted(large.items(), key=lambda item: -item[1].ours / item[1].bare):
        ratio, before = timing.ours / timing.bare, small.get(name, timing)
        target = "exempt" if EXEMPT.search(name) else "at most 3×"
        bench.note(
            f"{name:<58.58}{timing.ours:>8.2f} ms{timing.bare:>6.2f} bare view{ratio:>7.2f}×  {target}; "
            f"small {before.ours / before.bare:.2f}×; queries {timing.queries}, small {before.queries}",
            met=target == "exempt" or (ratio <= 3 and timing.queries <= before.queries),
        )
