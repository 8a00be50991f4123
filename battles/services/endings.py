"""Writes a fight's result, and takes it back."""

from battles.models import Fight, Participant
from battles.scene import Scene
from battles.services import notices
from dragonworld.world.models.accounts import Topic


def finish(scene: Scene) -> None:
    """A real fight's characters stay locked until its aftermath is settled."""
    fight, outcome = scene.fight, scene.outcome
    assert outcome
    fight.status, fight.winner, fight.finished_at = Fight.Status.FINISHED, outcome.winner or "", scene.now
    fight.save(update_fields=["status", "winner", "finished_at"])
    for fate in outcome.fates:
        fight.participants.filter(entrant=fate.entrant).update(won=fate.won, condition=fate.condition)
    fight.participants.filter(status=Participant.Status.ASKING).update(status=Participant.Status.OUT)
    text = f"{fight.title}: {result_of(scene)}."
    notices.tell_players(
        fight, scene.seats.values(), text, topic=Topic.RESULT, but=scene.actor.user_id, key="turn"
    )


def result_of(scene: Scene) -> str:
    winners = [seat.name for seat in scene.seats.values() if seat.side == scene.fight.winner]
    if len(winners) > 2:
        return f"{scene.fight.winner} team wins"
    return f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'}" if winners else "A draw"


def clear_result(scene: Scene, status: Fight.Status) -> None:
    fight = scene.fight
    fight.status, fight.winner, fight.deadline = status, "", None
    fight.finished_at = None if status == Fight.Status.LIVE else scene.now
    fight.save(update_fields=["status", "winner", "deadline", "finished_at"])
    fight.participants.update(won=None, condition="")
    scene.restore(scene.saved)
