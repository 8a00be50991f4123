"""One event to 5,000 spectators: the time until the last has it, and the server's memory for each.

Ours is timed from the commit of a real entry, so it includes the NOTIFY, the query and the rendering. The
baseline is handed the same number of bytes ready made.
"""

import http.client
import sys
import time
from contextlib import contextmanager, suppress

import psutil
from django.db import transaction

from tests.battles.factories import make_fight, play_out
from tests.bench.crowd import Crowd
from tests.cast import make_user
from tests.site import environment, eventually, free_port
from tests.wire import open_stream


@contextmanager
def eventstream():
    port = free_port()
    options = ["--interface=asginl", f"--port={port}", "--http=1", "--backlog=4096", "--backpressure=20000"]
    command = [
        sys.executable,
        "-m",
        "granian",
        *options,
        "--no-log",
        "tests.bench.bare.eventstream:application",
    ]
    server = psutil.Popen(command, env=environment())

    def is_up():
        with suppress(OSError), open_stream(port, "/") as stream:
            return stream.recv(100)

    try:
        eventually(is_up)
        yield port, max(server.children(), key=lambda child: child.memory_info().rss)
    finally:
        for process in [*server.children(), server]:
            process.kill()
        server.wait()


def run(bench):
    count = 200 if bench.quick else 5000
    scene = make_fight(make_user("goku"), make_user("vegeta"))
    web, size = bench.site.web_process(), 0
    bench.browser().get(f"/battles/{scene.fight.pk}/")
    with eventstream() as (port, their_web), Crowd() as ours, Crowd() as theirs:
        before = [process.memory_info().rss for process in (web, their_web)]
        ours.seat(bench.site.port, f"/battles/{scene.fight.pk}/stream/?after={scene.fight.number}", count)
        theirs.seat(port, "/events/", count)

        def our_event():
            nonlocal scene, size
            time.sleep(0.3)
            with transaction.atomic():
                scene = play_out(scene, seed=scene.fight.number, most=1)
                started = time.perf_counter()
            heard, size = ours.hear_event()
            return heard - started

        def their_event():
            time.sleep(0.3)
            publisher = http.client.HTTPConnection("127.0.0.1", port)
            started = time.perf_counter()
            publisher.request("POST", "/", b"x" * size)
            heard, _ = theirs.hear_event()
            publisher.close()
            return heard - started

        times = bench.medians(our_event, their_event, rounds=15)
        after = [process.memory_info().rss for process in (web, their_web)]
    memory = [(new - old) / 1024 / count for old, new in zip(before, after, strict=True)]
    name = f"One event of {size / 1024:.1f} KB to {count:,} spectators"
    bench.report(name, *times, "ms", "django-eventstream", sooner=3)
    bench.report("Memory for each spectator", *memory, "KB", "django-eventstream", at_most=0.5)
