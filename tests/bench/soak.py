"""200 busy fights and 5,000 spectators for ten minutes, at 50 moves a second. SOAK_SECONDS shortens it.

Moves arrive at random moments whether or not earlier ones are answered, and a move's time counts from the
moment that it was due. When a fight ends its players start another, and its spectators follow them.
"""

import gc
import os
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from random import Random
from statistics import median, quantiles

from dragonworld.rules.games import DEFAULT_GAME, games
from tests.battles.factories import random_spar
from tests.bench.audience import Audience
from tests.cast import make_user
from tests.players import Table

ON_REQUEST = True
IDLE_MOVES = 400
MOVES_A_FIGHT = 30  # Fewer than the average, so that no pair runs out of fights.


class Pair:
    """Two players with full builds, and the fights that they have waiting."""

    def __init__(self, bench, number, fights):
        users, random = [make_user(f"player {number}{side}") for side in "ab"], Random(number)
        self.browsers = [bench.browser(user) for user in users]
        self.waiting = deque(random_spar(games()[DEFAULT_GAME], random, "ab", users) for _ in range(fights))
        self.audience, self.spectators = None, 0
        self.sit_down()

    def sit_down(self):
        scene = self.waiting.popleft()
        self.table = Table(scene.fight.pk, self.browsers)
        self.table.screen = self.table.look()

    def admit(self, audience, spectators):
        self.audience, self.spectators = audience, spectators
        audience.seat(self.table.fight, self.table.number, spectators)

    def move(self):
        """The seconds that one move took. Then the next player's page fetches its buttons."""
        seconds = self.table.move().reply.seconds
        if not self.table.screen.options:
            self.table.screen = self.table.look()
        if self.table.over:
            if self.audience:
                self.audience.leave(self.table.fight, self.table.number)
            self.sit_down()
            if self.audience:
                self.admit(self.audience, self.spectators)
        return seconds


def play(pairs, rate, seconds, every_second):
    """Each move's seconds, and the errors."""
    free, random, times, errors = Queue(), Random(1), [], []
    for pair in pairs:
        free.put(pair)

    def move(due):
        pair = free.get()
        late = time.perf_counter() - due
        try:
            times.append(late + pair.move())
        except Exception as error:
            errors.append(error)
        free.put(pair)

    with ThreadPoolExecutor(min(len(pairs), 50)) as threads:
        due = time.perf_counter()
        for number in range(rate * seconds):
            due += random.expovariate(rate)
            time.sleep(max(0, due - time.perf_counter()))
            threads.submit(move, due)
            if number % rate == 0:
                every_second()
    return times, errors


def run(bench):
    fights, spectators, rate, seconds = (10, 100, 10, 5) if bench.quick else (200, 5000, 50, 600)
    seconds = int(os.environ.get("SOAK_SECONDS", seconds))
    idle_moves = IDLE_MOVES // 20 if bench.quick else IDLE_MOVES
    each = 3 + (rate * seconds + idle_moves) // fights // MOVES_A_FIGHT
    pairs = [Pair(bench, number, each) for number in range(fights)]
    idle = median(pairs[number % fights].move() for number in range(idle_moves))
    gc.freeze()  # This process's own pauses would count against the server.
    web, memory = bench.site.web_process(), []

    with Audience(bench.site.port) as audience:
        for pair in pairs:
            pair.admit(audience, spectators // fights)
        audience.tally()
        started, worked = time.perf_counter(), sum(web.cpu_times()[:2])
        times, errors = play(pairs, rate, seconds, lambda: memory.append(web.memory_info().rss / 2**20))
        took, worked = time.perf_counter() - started, sum(web.cpu_times()[:2]) - worked
        for pair in pairs:
            audience.leave(pair.table.fight, pair.table.number)
        tally = audience.tally()

    bench.note(
        f"{fights} fights and {spectators:,} spectators for {took:.0f} s: "
        f"{len(times) / took:.1f} moves a second, median {median(times) * 1000:.1f} ms, "
        f"{worked / len(times) * 1000:.1f} ms of the web process's CPU for each"
    )
    bench.note(f"Errors: {len(errors)} {errors[:3] or ''}", met=not errors)
    bench.note(
        f"Events: {tally['heard']:,} heard, {tally['missed']} missed, {tally['repeated']} repeated",
        met=not tally["missed"] and not tally["repeated"],
    )
    fifth = len(memory) // 5
    bench.note("Memory after each fifth, MB: " + " ".join(f"{mb:.0f}" for mb in memory[fifth - 1 :: fifth]))
    bench.report("Memory at the end", memory[-1], memory[fifth], "MB", "a fifth of the way", at_most=1.1)
    slowest = quantiles(times, n=100, method="inclusive")[-1]
    bench.report("The 99th-percentile move", slowest * 1000, idle * 1000, "ms", "idle median", at_most=10)
