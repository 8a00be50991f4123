"""What people do about an aftermath. Each act is an entry of the fight's log, so a repeated one is stale."""

from collections.abc import Callable

from django.db.models import QuerySet

from battles.actors import Actor
from battles.models import Aftermath
from battles.reckoning import Reckoning, Stage
from battles.scene import Scene
from battles.services import aftermath, desk, downtime
from battles.services.sitting import sitting
from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.services.audit import audit
from sheets.aftermath import Plan
from sheets.spoils import Choices, mercy

Chosen = Choices | Callable[[Reckoning], Choices]  # a form reads them once the sheets are locked


@compiled
def _aftermaths(fight_id: int) -> QuerySet[Aftermath]:
    return Aftermath.objects.select_related("chooser").defer("chooser__sheet").filter(pk=fight_id)


def reckoning_of(scene: Scene, *, lock: bool = False) -> Reckoning:
    if not (found := _aftermaths(scene.fight.pk)):
        raise Denied("Only a real fight that has been fought to its end has an aftermath.")
    return Reckoning(scene, found[0], lock=lock)


def choose(*, fight_id: int, by: User, seen: int, choices: Chosen) -> Reckoning:
    """The named victor's kills and shares."""
    with sitting(fight_id, Actor(by), seen, live=False) as scene:
        reckoning = _unsettled(scene)
        if not reckoning.is_chooser:
            who = reckoning.chooser.name if reckoning.chooser and reckoning.aftermath.deadline else "A GM"
            raise Forbidden(f"{who} decides this.")
        return _put_forward(reckoning, _read(choices, reckoning), by, "The victors have chosen.")


def fall_back(*, fight_id: int, by: User, seen: int) -> Reckoning:
    """Once the victors' time is up, anyone in the fight may settle it mercifully (R148)."""
    downtime.catch_up()
    with sitting(fight_id, Actor(by), seen, live=False) as scene:
        reckoning = _unsettled(scene)
        if not scene.mine:
            raise Forbidden("You are not in this fight.")
        if not reckoning.is_overdue:
            raise Denied(
                "The victors still have time." if reckoning.aftermath.deadline else "A GM decides this."
            )
        return _put_forward(reckoning, mercy(reckoning.fighters()), by, "The victors' time has run out.")


def rule(*, fight_id: int, by: User, seen: int, choices: Chosen, reason: str) -> Reckoning:
    """A GM confirms the victors' choices, or makes others."""
    with desk.ruling(fight_id, by, seen, reason, live=False) as act:
        reckoning = _unsettled(act.scene)
        plan, _ = reckoning.plan(choices := _read(choices, reckoning))
        aftermath.settle(reckoning, choices, plan, by=by)
        act.announce(f"A GM settles the aftermath. {_deaths(act.scene, plan)}")
    return reckoning


def hand_back(*, fight_id: int, by: User, seen: int, reason: str) -> Reckoning:
    """The victors choose afresh, with a new 24 hours."""
    with desk.ruling(fight_id, by, seen, reason, live=False) as act:
        aftermath.hand_to_victors(reckoning := _unsettled(act.scene))
        act.announce("A GM hands the aftermath back to the victors.")
    return reckoning


def reverse(*, fight_id: int, by: User, seen: int, reason: str) -> Reckoning:
    with desk.ruling(fight_id, by, seen, reason, live=False) as act:
        reckoning = reckoning_of(act.scene, lock=True)
        aftermath.reverse_settled(reckoning, by=by, reason=act.reason)
        act.announce("A GM reverses the aftermath.")
    return reckoning


def _read(choices: Chosen, reckoning: Reckoning) -> Choices:
    return choices(reckoning) if callable(choices) else choices


def _unsettled(scene: Scene) -> Reckoning:
    reckoning = reckoning_of(scene, lock=True)
    if reckoning.aftermath.stage == Stage.SETTLED:
        raise Denied("This fight is settled already.")
    return reckoning


def _put_forward(reckoning: Reckoning, choices: Choices, by: User, news: str) -> Reckoning:
    plan, why = reckoning.plan(choices)
    seats, fight = reckoning.scene.seats.values(), reckoning.scene.fight
    if any(seat.is_npc for seat in reckoning.scene.mine):
        owners = [seat.user_id for seat in seats if not seat.is_npc]
        audit(
            by=by, action=f"Chose the aftermath of {fight.title}", url=aftermath.url_of(fight), owners=owners
        )
    if why:
        aftermath.refer(reckoning, choices, why)
        reckoning.scene.note(f"{news} A GM must confirm it.")
    else:
        aftermath.settle(reckoning, choices, plan, by=by)
        reckoning.scene.note(f"{news} {_deaths(reckoning.scene, plan)}")
    return reckoning


def _deaths(scene: Scene, plan: Plan) -> str:
    dead = [scene.seats[change.entrant].name for change in plan.changes if change.dies]
    return f"{' and '.join(dead)} {'dies' if len(dead) == 1 else 'die'}." if dead else "Nobody dies."
