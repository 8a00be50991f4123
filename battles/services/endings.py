"""Writes a fight's result, and takes it back."""

from collections.abc import Iterable, Sequence

from battles.actors import Seat
from battles.models import Fight
from battles.scene import Scene
from battles.services import aftermath, ladder, notices
from dragonworld.rules.ruleset import Fate
from dragonworld.server.rows import as_json, run

# One statement for any number of fighters, where `bulk_update` would need their rows first.
CLOSE = """
    WITH fated AS (
        UPDATE battles_participant AS place SET won = fate.won, condition = fate.condition
        FROM json_to_recordset(%s) AS fate (entrant text, won boolean, condition text)
        WHERE fight_id = %s AND place.entrant = fate.entrant
    )
    UPDATE battles_participant SET status = 'out' WHERE fight_id = %s AND status = 'asking' RETURNING entrant
"""


def finish(scene: Scene) -> None:
    """A real fight's characters stay locked until its aftermath is settled."""
    fight, outcome = scene.fight, scene.outcome
    assert outcome
    fight.winner = outcome.winner or ""
    close(scene, Fight.Status.FINISHED, outcome.fates)
    ladder.count(scene)
    notices.tell_result(scene, f"{fight.title}: {result_of(fight.winner, scene.seats.values())}.")
    aftermath.begin(scene)


def close(scene: Scene, status: Fight.Status, fates: Sequence[Fate] = ()) -> None:
    """Whoever still asks to join is too late."""
    fight = scene.fight
    fight.status, fight.finished_at = status, scene.now
    fated = as_json([{"entrant": f.entrant, "won": f.won, "condition": f.condition} for f in fates])
    late = [f"join {entrant}" for (entrant,) in run(CLOSE, fated, fight.pk, fight.pk)]
    notices.withdraw(fight, scene.seats.values(), *late, gms=True)


def result_of(winner: str, seats: Iterable[Seat]) -> str:
    names = [seat.name for seat in seats if seat.side == winner]
    if len(names) > 2:
        return f"{names[0]}'s team wins"
    return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}" if names else "A draw"


def reopen(scene: Scene) -> None:
    """Take back a finished fight's result, and whatever waits on it."""
    fight = scene.fight
    fight.status, fight.winner, fight.finished_at = Fight.Status.LIVE, "", None
    fight.participants.update(won=None, condition="")
    ladder.uncount(fight)
    aftermath.cancel(scene)
    notices.withdraw(fight, scene.seats.values(), "result")
    scene.restore(scene.saved)
