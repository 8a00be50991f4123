"""The turn clock (R33). It times a player's answer, and stops while the fight waits on anyone else."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Value
from django.utils import timezone
from django.utils.timesince import timeuntil

from battles.models import Fight
from battles.scene import Scene
from battles.services import notices
from dragonworld.rules.moves import GM
from dragonworld.world.models.accounts import Topic


def clock_of(turn: int, entrant: str) -> str:
    """Each player who is asked in a turn has a clock of their own."""
    return f"{turn} {entrant}"


def keep_time(scene: Scene) -> None:
    """Start, stop or carry on the clock, for whoever the fight now waits on."""
    fight = scene.fight
    if not fight.clock_hours or not fight.waiting_for:
        fight.deadline = fight.clock_left = None
        fight.clock_for = ""
        return
    if fight.waiting_for != GM and fight.clock_for != (clock := clock_of(fight.turn, fight.waiting_for)):
        wind(fight, clock, timedelta(hours=fight.clock_hours))
    seat, asking = scene.seats.get(fight.waiting_for), scene.motion and scene.motion.stops_clock
    runs = seat is not None and not (fight.paused or seat.is_npc or seat.bot or asking)
    if runs and fight.clock_left is not None:
        fight.deadline, fight.clock_left = (scene.now + fight.clock_left).replace(microsecond=0), None
    elif not runs and fight.deadline:
        fight.clock_left, fight.deadline = max(fight.deadline - scene.now, timedelta()), None


def wind(fight: Fight, clock: str, left: timedelta) -> None:
    """Set a clock to this time. `keep_time` starts it."""
    fight.clock_for, fight.clock_left, fight.deadline, fight.reminded = clock, left, None, False


def excuse(scene: Scene, entrant: str) -> bool:
    """Whether this fighter's request stops the clock: once in their turn, so that nobody stalls by asking."""
    fight = scene.fight
    if fight.waiting_for != entrant or scene.is_late or scene.excused == fight.clock_for:
        return False
    scene.excused = fight.clock_for
    return True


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
            notices.tell_players(fight, [late], text, topic=Topic.DEADLINE, subject="clock")
