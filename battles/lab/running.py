"""The lab's work, a short stint at a time, so that studies share the cores and each can be cancelled."""

import logging
from time import monotonic

import msgspec
from django.db import DatabaseError, transaction
from django.db.models import QuerySet

from battles.lab import playing
from battles.lab.findings import design_of, results_seen, tallies_of
from battles.lab.playing import Batch
from battles.models import Sample, Study
from dragonworld.rules.simulation import Matchup

STINT_SECONDS = 0.4
MOST_SECONDS = 600  # for one study

logger = logging.getLogger(__name__)


def next_batches(study: Study, cores: int) -> list[Batch]:
    """About a stint's worth of fights, for the points that have had the fewest."""
    design, tallies = design_of(study), tallies_of(study)
    pace = int(STINT_SECONDS * study.fights / study.seconds) if study.seconds else 0
    numbers: list[list[int]] = [[] for _ in tallies]
    for _ in range(min(max(cores, min(pace, 4 * study.fights)), study.wanted - study.fights)):
        reached = [tally.fights + len(planned) for tally, planned in zip(tallies, numbers, strict=True)]
        numbers[reached.index(min(reached))].append(min(reached))
    matchups = msgspec.json.decode(study.matchups, type=list[Matchup])
    batches = []
    for point, planned in enumerate(numbers):
        sampled, size = frozenset(results_seen(tallies[point])), -(-len(planned) // cores)
        for start in range(0, len(planned), size or 1):
            some = tuple(planned[start : start + size])
            batches.append(Batch(point, matchups[point], design.first, design.seed, some, sampled))
    return batches


def stint(study: Study) -> None:
    # Other processes take a moment to start, which the first estimate need not wait for.
    cores = playing.spare_cores() if study.seconds > STINT_SECONDS else 1
    batches, tallies, began = next_batches(study, cores), tallies_of(study), monotonic()
    samples = []
    for played in playing.play_all(batches, cores):
        tallies[played.point].add(played.tally)
        for result, recording in played.recordings.items():
            samples.append(Sample(study=study, point=played.point, result=result, recording=recording))
    fights, seconds = sum(tally.fights for tally in tallies), study.seconds + monotonic() - began
    status = Study.Status.RUNNING if seconds < MOST_SECONDS else Study.Status.TIMED_OUT
    with transaction.atomic():
        if (
            running()
            .filter(pk=study.pk, fights=study.fights)
            .update(
                fights=fights,
                seconds=seconds,
                tallies=msgspec.json.encode(tallies),
                status=Study.Status.DONE if fights == study.wanted else status,
            )
        ):
            Sample.objects.bulk_create(samples, ignore_conflicts=True)


def running() -> QuerySet[Study]:
    return Study.objects.filter(status=Study.Status.RUNNING)


def advance() -> bool:
    """Give a stint to the study that has had the least time. False if there is none."""
    if (study := running().order_by("seconds", "pk").first()) is None:
        playing.rest()
        return False
    try:
        stint(study)
    except DatabaseError:
        raise  # the study is sound, and goes on once the database is back
    except Exception:
        logger.exception("Study %s failed", study.pk)  # tried again, it would hold up all the others
        running().filter(pk=study.pk).update(status=Study.Status.FAILED)
        playing.rest()
    return True
