"""What a GM does in a fight goes into the audit log."""

from battles.models import Entry, Fight
from battles.scene import Line, Scene
from dragonworld.world.services.audit import audit


def record(scene: Scene, action: str, *, reason: str = "", routine: bool = False) -> None:
    assert scene.actor.user
    owners = [seat.user_id for seat in scene.seats.values() if not seat.is_npc]
    url = scene.fight.get_absolute_url()
    audit(by=scene.actor.user, action=action, reason=reason, url=url, owners=owners, routine=routine)


def gist(line: Line) -> str:
    return " ".join(event.text for event in line.record.events[:2])


def record_play(scene: Scene) -> None:
    """A GM's moves for an NPC and answers as referee, which need no reason."""
    if not scene.actor.is_gm or scene.fight.kind == Fight.Kind.PRACTICE:
        return
    for line in scene.added:
        seat = scene.seats.get(line.record.entrant)
        if line.kind == Entry.Kind.MOVE and (seat.is_npc if seat else scene.referees):
            did = f"Played {seat.name}" if seat else "Refereed"
            record(scene, f"{did} in {scene.fight.title}, #{line.number}. {gist(line)}".strip(), routine=True)
