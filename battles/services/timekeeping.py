"""The turn clock (R33). It times a player's answer, and stops for a pause, a referee, an NPC or the bot."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.utils import timezone
from django.utils.timesince import timeuntil

from battles.models import Fight
from battles.scene import Scene
from battles.services import notices
from dragonworld.rules.moves import GM
from dragonworld.world.models.accounts import Topic


def keep_time(scene: Scene) -> None:
    """Start, stop or carry on the clock, for whoever the fight now waits on."""
    fight = scene.fight
    if not fight.clock_hours or not fight.waiting_for:
        fight.deadline = fight.clock_left = None
        fight.clock_for = ""
        return
    if fight.waiting_for != GM and fight.clock_for != (timed := f"{fight.turn} {fight.waiting_for}"):
        fight.clock_for, fight.reminded = timed, False
        fight.deadline, fight.clock_left = None, timedelta(hours=fight.clock_hours)
    seat = scene.seats.get(fight.waiting_for)
    runs = seat is not None and not (fight.paused or seat.is_npc or seat.bot)
    if runs and fight.clock_left is not None:
        fight.deadline, fight.clock_left = (scene.now + fight.clock_left).replace(microsecond=0), None
    elif not runs and fight.deadline:
        fight.clock_left, fight.deadline = max(fight.deadline - scene.now, timedelta()), None


def put_back(scene: Scene, deadline: datetime) -> None:
    """After a take-back that crosses turns, the deadline is the one that the move was made under."""
    fight, prompt = scene.fight, scene.prompt
    if prompt and fight.clock_for != (timed := f"{prompt.turn} {prompt.entrant}"):
        fight.clock_for, fight.deadline, fight.clock_left = timed, deadline, None


def remind() -> None:
    """Warn each player whose clock has entered its last quarter, once."""
    now = timezone.now()
    running = Fight.objects.filter(status=Fight.Status.LIVE, reminded=False, deadline__isnull=False)
    near = running.filter(deadline__lte=Value(now) + F("clock_hours") * Value(timedelta(minutes=15)))
    for fight_id in list(near.values_list("pk", flat=True)):
        with transaction.atomic():
            if not near.filter(pk=fight_id).update(reminded=True):
                continue
            fight = Fight.objects.get(pk=fight_id)
            assert fight.deadline
            late = fight.participants.get(entrant=fight.waiting_for)
            left = timeuntil(fight.deadline, now, depth=1) if fight.deadline > now else "no time"
            text = f"{fight.title}: {late.name} has {left} left to move."
            notices.tell_players(fight, [late], text, topic=Topic.DEADLINE)
