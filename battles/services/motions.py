"""Requests that the opponents or a GM must agree to. One lapses with the next command, and stops no clock."""

from datetime import UTC, datetime

from msgspec.structs import replace

from battles import history
from battles.actors import Actor
from battles.models import Fight
from battles.records import Motion, Throw
from battles.scene import Scene
from battles.services import notices, rewinds, timekeeping
from battles.services.sitting import sitting
from dragonworld.rules.board import Event
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.services.audit import audit


def change_dice(*, fight_id: int, actor: Actor, seen: int) -> Scene:
    """Ask to roll at the table, or to go back to the site's dice."""
    with sitting(fight_id, actor, seen) as scene:
        if not scene.mine:
            raise Forbidden("Only a fighter's player can ask for that.")
        require_no_roll(scene)
        text = "go back to the site's dice" if scene.fight.table_dice else "roll dice at the table"
        put(scene, Motion(scene.mine[0].entrant, text, ()))
    return scene


def put(scene: Scene, motion: Motion) -> None:
    if scene.motion:
        raise Denied("Another request is waiting for its answer.")
    check_time(scene, motion)
    real = scene.fight.kind == Fight.Kind.REAL
    asked = [s for s in scene.opponents(motion.entrant) if not scene.plays(s.entrant) and (real or not s.bot)]
    if not asked:
        carry(scene, motion)
        return
    scene.motion = replace(motion, needs=tuple(seat.entrant for seat in asked))
    text = f"{scene.seats[motion.entrant].name} asks to {motion.text}."
    scene.note(text, entrant=motion.entrant)
    notices.tell(scene, asked, text, gms=any(seat.bot for seat in asked))


def may_agree(scene: Scene) -> bool:
    motion = scene.motion
    if motion is None:
        return False
    return any(map(scene.plays, motion.needs)) or (scene.is_impartial_gm and not scene.plays(motion.entrant))


def respond(*, fight_id: int, actor: Actor, seen: int, agree: bool) -> Scene:
    """Agree or refuse. Whoever asked may withdraw."""
    with sitting(fight_id, actor, seen) as scene:
        motion = scene.motion
        if motion is None:
            raise Denied("Nothing is being asked.")
        if not (may_agree(scene) or (scene.plays(motion.entrant) and not agree)):
            raise Forbidden("That is for the opponents or a GM to answer.")
        asker = scene.seats[motion.entrant]
        waiting = tuple(entrant for entrant in motion.needs if not scene.plays(entrant))
        as_gm = waiting == motion.needs and not scene.plays(asker.entrant)
        if agree and waiting and not as_gm:
            scene.motion = replace(motion, needs=waiting)
            scene.note(f"{scene.mine[0].name} agrees.")
            return scene
        scene.motion = None
        if agree:
            check_time(scene, motion)
            carry(scene, motion)
        else:
            scene.note(f"{asker.name}'s request to {motion.text} is set aside.")
        verdict = f"{asker.name} may {'' if agree else 'not '}{motion.text}"
        notices.tell(scene, [asker], f"{verdict}.")
        if as_gm and actor.user:
            owners = [seat.user_id for seat in scene.seats.values()]
            audit(
                by=actor.user,
                action=f"Ruled that {verdict}",
                url=scene.fight.get_absolute_url(),
                owners=owners,
            )
    return scene


def check_time(scene: Scene, motion: Motion) -> None:
    # A take-back brings its deadline back with it, so a late one would only hand over a knock-out.
    if motion.due and motion.due <= scene.now.timestamp() and scene.fight.waiting_for != motion.entrant:
        raise Denied("The time for that move has run out, so only a GM's rewind can bring it back.")


def carry(scene: Scene, motion: Motion) -> None:
    if motion.take_back is None:
        set_dice(scene, at_table=not scene.fight.table_dice)
        scene.note(dice_news(scene))
        return
    event = Event("move", f"{scene.seats[motion.entrant].name} takes back their last move.", motion.entrant)
    rewinds.go_back(scene, history.line(scene.fight, motion.take_back), event)
    if motion.due:
        timekeeping.put_back(scene, datetime.fromtimestamp(motion.due, UTC))


def require_no_roll(scene: Scene) -> None:
    if isinstance(scene.pending, Throw):
        raise Denied("A move is waiting for its dice. Finish that roll first.")


def set_dice(scene: Scene, *, at_table: bool) -> None:
    require_no_roll(scene)
    scene.fight.table_dice = at_table


def dice_news(scene: Scene) -> str:
    return f"From now on, dice are rolled {'at the table' if scene.fight.table_dice else 'by the site'}."
