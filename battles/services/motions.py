"""Requests that the opponents or a GM must agree to. One lapses with the next command."""

from datetime import timedelta

from msgspec.structs import replace

from battles import history
from battles.actors import Actor
from battles.models import Fight
from battles.records import Motion, Throw
from battles.scene import Scene
from battles.services import notices, oversight, rewinds, timekeeping
from battles.services.sitting import sitting
from dragonworld.rules.board import Event
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.services.limits import limit

REQUESTS_AN_HOUR = 20  # each makes the others' screens stale, so a flood would keep them from moving


def change_dice(*, fight_id: int, actor: Actor, seen: int) -> Scene:
    """Ask to roll at the table, or to go back to the site's dice."""
    with sitting(fight_id, actor, seen) as scene:
        if not scene.mine:
            raise Forbidden("Only a fighter's player can ask for that.")
        require_no_roll(scene)
        text = "go back to the site's dice" if scene.fight.table_dice else "roll dice at the table"
        put(scene, Motion(scene.speaker, text, ()))
    return scene


def put(scene: Scene, motion: Motion) -> None:
    if scene.motion:
        raise Denied("Another request is waiting for its answer.")
    real = scene.fight.kind == Fight.Kind.REAL
    asked = [s for s in scene.opponents(motion.entrant) if not scene.plays(s.entrant) and (real or not s.bot)]
    if not asked:
        if real and scene.actor.is_gm:  # who plays every opponent, and so agrees with themselves
            oversight.record(scene, f"Ruled that {scene.seats[motion.entrant].name} may {motion.text}")
        carry(scene, motion)
        return
    who = f"{scene.actor.user_id} in {scene.fight.pk}"
    limit(what="requests in this fight", who=who, most=REQUESTS_AN_HOUR, seconds=3600)
    needs = tuple(seat.entrant for seat in asked)
    scene.motion = replace(motion, needs=needs, stops_clock=timekeeping.excuse(scene, motion.entrant))
    text = f"{scene.seats[motion.entrant].name} asks to {motion.text}."
    scene.note(text, entrant=motion.entrant)
    notices.tell(scene, asked, text, "motion", gms=any(seat.bot for seat in asked))


def may_agree(scene: Scene) -> bool:
    motion = scene.motion
    if motion is None:
        return False
    return any(map(scene.plays, motion.needs)) or (scene.is_impartial_gm and not scene.plays(motion.entrant))


def respond(*, fight_id: int, actor: Actor, seen: int, agree: bool) -> Scene:
    """Agree or refuse. Anyone in the fight may refuse, or one absent player could keep the clock stopped."""
    with sitting(fight_id, actor, seen) as scene:
        motion = scene.motion
        if motion is None:
            raise Denied("Nothing is being asked.")
        if not (may_agree(scene) or (scene.mine and not agree)):
            raise Forbidden("That is for the opponents or a GM to answer.")
        asker = scene.seats[motion.entrant]
        waiting = tuple(entrant for entrant in motion.needs if not scene.plays(entrant))
        as_gm = waiting == motion.needs and may_agree(scene)
        if agree and waiting and not as_gm:
            scene.motion = replace(motion, needs=waiting)
            scene.note(f"{scene.mine[0].name} agrees.")
            return scene
        scene.motion = None
        if agree:
            carry(scene, motion)
        else:
            scene.note(f"{asker.name}'s request to {motion.text} is set aside.")
        verdict = f"{asker.name} may {'' if agree else 'not '}{motion.text}"
        notices.tell(scene, [asker], f"{verdict}.", "answer")
        if as_gm:
            oversight.record(scene, f"Ruled that {verdict}")
    return scene


def carry(scene: Scene, motion: Motion) -> None:
    if motion.take_back is None:
        set_dice(scene, at_table=not scene.fight.table_dice)
        scene.note(dice_news(scene))
        return
    event = Event("move", f"{scene.seats[motion.entrant].name} takes back their last move.", motion.entrant)
    rewinds.go_back(scene, history.line(scene.fight, motion.take_back), event)
    if motion.left is not None and scene.prompt:
        clock = timekeeping.clock_of(scene.prompt.turn, scene.prompt.entrant)
        timekeeping.wind(scene.fight, clock, timedelta(seconds=motion.left))


def require_no_roll(scene: Scene) -> None:
    if isinstance(scene.pending, Throw):
        raise Denied("A move is waiting for its dice. Finish that roll first.")


def set_dice(scene: Scene, *, at_table: bool) -> None:
    require_no_roll(scene)
    scene.fight.table_dice = at_table


def dice_news(scene: Scene) -> str:
    return f"From now on, dice are rolled {'at the table' if scene.fight.table_dice else 'by the site'}."
