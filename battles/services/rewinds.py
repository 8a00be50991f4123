"""Going back to an earlier state, for a GM's rewind or a player's take-back."""

from battles import history, store
from battles.models import Entry, Fight, Participant
from battles.scene import Line, Scene
from battles.services import joining, notices
from dragonworld.rules.board import Event
from sheets.services import locks


def go_back(scene: Scene, to: Line, event: Event, *, remark: str = "") -> None:
    scene.restore(to.record.state)
    scene.pending = scene.motion = None
    match_lineup(scene, to.number)
    scene.add(Entry.Kind.REWIND, [event], refers_to=to.number, remark=remark)


def match_lineup(scene: Scene, number: int) -> None:
    """Whoever joined late is in the fight only if their joining stands at that entry."""
    fight = scene.fight
    latecomers = fight.participants.filter(joined_at__gt=0)
    if not latecomers.exists():
        return
    joins = [line.number for line in history.standing(history.lines(fight, through=number))]
    leaving = latecomers.filter(status=Participant.Status.IN).exclude(joined_at__in=joins)
    returning = latecomers.filter(status=Participant.Status.OUT, joined_at__in=joins)
    if fight.kind == Fight.Kind.REAL:
        locks.leave_fight(fight_id=fight.pk, characters=[p.character for p in leaving if p.character])
        back = locks.lock_all(place.character for place in returning if place.character)
        locks.enter_fight(characters=back, fight_id=fight.pk)
    notices.withdraw(fight, leaving, "turn", "clock", "motion", "proposal")
    leaving.update(status=Participant.Status.OUT)
    asking = fight.participants.filter(status=Participant.Status.ASKING)
    asking.filter(character__in=returning.values("character")).update(status=Participant.Status.OUT)
    returning.update(status=Participant.Status.IN)
    joining.reseat(scene, store.load(fight.pk, scene.actor).seats.values())
