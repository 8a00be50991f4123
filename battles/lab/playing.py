"""Playing a study's fights, on this core or on others."""

import multiprocessing
import os
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import zip_longest

import msgspec
from msgspec import Struct, structs

from battles.lab.records import BLUE, DRAW, RED, First, Recording
from dragonworld.rules.simulation import Bout, Matchup, Tally
from dragonworld.server.processes import die_with_parent

MOST_CORES = 8


class Batch(Struct, frozen=True):
    """Some of one point's fights. Every point has the same seed, so luck hides less of their differences."""

    point: int
    matchup: Matchup
    first: First
    seed: int
    numbers: tuple[int, ...]
    sampled: frozenset[str]  # the results that need no recording


class Played(Struct, frozen=True):
    point: int
    tally: Tally
    recordings: dict[str, bytes]  # by result


def seated(matchup: Matchup, first: First, number: int) -> Matchup:
    """The sides take turns. Unless one is told to, each begins every other fight."""
    order = (RED, BLUE) if first == RED or (first == "either" and number % 2 == 0) else (BLUE, RED)
    pairs = zip_longest(*([one for one in matchup.lineup if one.side == side] for side in order))
    return structs.replace(matchup, lineup=[one for pair in pairs for one in pair if one])


def play(batch: Batch) -> Played:
    played = Played(batch.point, Tally(), {})
    for number in batch.numbers:
        matchup = seated(batch.matchup, batch.first, number)
        bout = Bout(matchup, batch.seed, number, record=True)
        played.tally.add(bout.tally())
        if (result := bout.winner or DRAW) not in batch.sampled and result not in played.recordings:
            commands = [(made.command, made.rolls) for made in bout.made if made.command]
            recording = Recording(matchup.lineup, matchup.house, bout.made[0].rolls, commands)
            played.recordings[result] = msgspec.json.encode(recording)
    return played


def spare_cores() -> int:
    """One is left to the site."""
    return max(1, min(MOST_CORES, (os.cpu_count() or 1) - 1))


@cache
def pool() -> ProcessPoolExecutor:
    """Its processes inherit the low priority of the job's."""
    return ProcessPoolExecutor(spare_cores(), multiprocessing.get_context("spawn"), die_with_parent)


def play_all(batches: Iterable[Batch], cores: int) -> list[Played]:
    return list(pool().map(play, batches) if cores > 1 else map(play, batches))


def rest() -> None:
    """Give the other cores' memory back."""
    if pool.cache_info().currsize:
        pool().shutdown(cancel_futures=True)
        pool.cache_clear()
