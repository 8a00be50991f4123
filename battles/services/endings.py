"""Writes a fight's result, and takes it back."""

from collections.abc import Iterable

from django.db import connection

from battles.actors import Seat
from battles.models import Fight, Participant
from battles.scene import Scene
from battles.services import aftermath, ladder, notices
from dragonworld.world.models.accounts import Topic

# One statement for any number of fighters, where `bulk_update` would need their rows first.
FATES = """
    UPDATE battles_participant AS place SET won = fate.won, condition = fate.condition
    FROM unnest(%s::text[], %s::boolean[], %s::text[]) AS fate (entrant, won, condition)
    WHERE fight_id = %s AND place.entrant = fate.entrant
"""


def finish(scene: Scene) -> None:
    """A real fight's characters stay locked until its aftermath is settled."""
    fight, outcome = scene.fight, scene.outcome
    assert outcome
    fight.status, fight.winner, fight.finished_at = Fight.Status.FINISHED, outcome.winner or "", scene.now
    fight.save(update_fields=["status", "winner", "finished_at"])
    columns = [[getattr(fate, name) for fate in outcome.fates] for name in ("entrant", "won", "condition")]
    with connection.cursor() as cursor:
        cursor.execute(FATES, [*columns, fight.pk])
    fight.participants.filter(status=Participant.Status.ASKING).update(status=Participant.Status.OUT)
    ladder.count(scene)
    text = f"{fight.title}: {result_of(fight.winner, scene.seats.values())}."
    notices.tell_players(
        fight, scene.seats.values(), text, topic=Topic.RESULT, but=scene.actor.user_id, key="turn"
    )
    aftermath.begin(scene)


def result_of(winner: str, seats: Iterable[Seat]) -> str:
    names = [seat.name for seat in seats if seat.side == winner]
    if len(names) > 2:
        return f"{names[0]}'s team wins"
    return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}" if names else "A draw"


def clear_result(scene: Scene, status: Fight.Status) -> None:
    fight = scene.fight
    fight.status, fight.winner, fight.deadline = status, "", None
    fight.finished_at = None if status == Fight.Status.LIVE else scene.now
    fight.save(update_fields=["status", "winner", "deadline", "finished_at"])
    fight.participants.update(won=None, condition="")
    ladder.uncount(fight)
    aftermath.cancel(fight)
    scene.restore(scene.saved)
