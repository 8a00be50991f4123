"""Nobody loses on time because the site was down or came back from a backup: clocks get that time back."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.timesince import timesince

from battles.actors import BOT
from battles.models import Aftermath, Fight, Outage, Pulse
from battles.services.sitting import sitting
from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied

OUTAGE = timedelta(minutes=5)  # Anything shorter is a restart, or the wait between two pulses.


@transaction.atomic
def pulse() -> None:
    """Note that the site is up, and make up for any outage since the last time."""
    last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})
    now = timezone.now()
    if (lost := timedelta(seconds=int((now - last.at).total_seconds()))) >= OUTAGE:
        Outage.objects.create(began=last.at, ended=now)
        Aftermath.objects.filter(deadline__gt=last.at).update(deadline=F("deadline") + lost)
        running = Fight.objects.filter(status=Fight.Status.LIVE, deadline__gt=last.at)
        for fight_id in running.order_by("pk").values_list("pk", flat=True):
            give_back(fight_id, lost, f"The site was down for {timesince(last.at, now)}.")
    Pulse.objects.update(at=now)


@compiled
def _pulse_before(moment: datetime) -> QuerySet[Pulse]:
    return Pulse.objects.filter(at__lte=moment)


def catch_up() -> None:
    """Before holding a deadline against anyone, since a request can beat the first pulse after an outage."""
    if _pulse_before(timezone.now() - OUTAGE):
        pulse()


@compiled
def _outages_since(moment: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(ended__gt=moment).order_by("began")


def postponed(deadline: datetime, since: datetime) -> datetime:
    """Where a deadline that was in force at some moment would be now, had its clock run on."""
    for outage in _outages_since(since):
        if outage.began < deadline:
            deadline += outage.ended - outage.began
    return deadline


def give_back(fight_id: int, lost: timedelta, why: str) -> None:
    with suppress(Denied), sitting(fight_id, BOT, None) as scene:  # It may have just ended.
        if scene.fight.deadline:
            scene.fight.deadline += lost
            scene.note(f"{why} The turn clock gets that time back.")
