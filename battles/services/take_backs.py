"""A player takes back their last command."""

from datetime import UTC, datetime

from battles import history, records
from battles.actors import Actor
from battles.models import Entry
from battles.records import Motion, Throw
from battles.scene import Line, Scene
from battles.services import downtime, motions, timekeeping
from battles.services.sitting import sitting
from dragonworld.rules.moves import JOIN, TIMEOUT
from dragonworld.world.errors import Denied

ASKED = "take back their last move"
REACH = 60  # how many entries back the player's last command may lie
REVEALING = {"hit", "crit", "miss", "harm", "fall", "turn", "result"}


def since_last_command(scene: Scene) -> list[Line]:
    """The actor's last command that stands, followed by the commands after it."""
    log = {line.number: line for line in history.lines(scene.fight, after=scene.fight.number - REACH)}
    found: list[Line] = []
    number = scene.fight.number
    while (line := log.get(number)) and not is_final(line):
        command = line.record.command
        if command:
            found.append(line)
            if line.kind == Entry.Kind.MOVE and scene.plays(line.record.entrant):
                return found[::-1]
        number = line.refers_to if line.kind == Entry.Kind.REWIND and line.refers_to else number - 1
    raise Denied("You have no move to take back. A GM can rewind further.")


def is_final(line: Line) -> bool:
    """Players cannot undo a GM's change, a claim or a join, nor reach behind one."""
    if line.kind == Entry.Kind.REWIND:
        return line.record.events[0].kind == "gm"
    command = line.record.command
    return line.kind == Entry.Kind.GM or (command is not None and command.move in (JOIN, TIMEOUT))


def is_harmless(scene: Scene, since: list[Line], before: Line) -> bool:
    """It rolled no dice, showed nothing new and did not end the turn."""
    entrant = since[0].record.entrant
    if any(line.kind != Entry.Kind.AUTOMATIC for line in since[1:]) or scene.fight.waiting_for != entrant:
        return False
    if any(line.record.rolls or {e.kind for e in line.record.events} & REVEALING for line in since):
        return False
    then = scene.game.view(records.state_of(scene.game, before.record.state), scene.viewer)
    others = ([card for card in b.cards if entrant not in card.entrants] for b in (then, scene.board()))
    return next(others) == next(others)


def time_left(scene: Scene, move: Line, before: Line) -> int | None:
    """What remains of the deadline that a move was made under, unless that clock is still the fight's."""
    fight, prompt = (
        scene.fight,
        scene.game.prompt(records.state_of(scene.game, before.record.state), explain=False),
    )
    if (
        not (prompt and move.record.due)
        or timekeeping.clock_of(prompt.turn, prompt.entrant) == fight.clock_for
    ):
        return None
    seat = scene.seats[move.record.entrant]
    due = datetime.fromtimestamp(move.record.due, UTC)
    if fight.paused or seat.is_npc:
        now = move.at
    else:
        now, due = scene.now, downtime.postponed(due, since=move.at)
    left = int(due.timestamp()) - int(now.timestamp())
    if left <= 0:  # it would only hand over a knock-out
        raise Denied("The time for that move has run out, so only a GM's rewind can bring it back.")
    return left


def take_back(*, fight_id: int, actor: Actor, seen: int) -> Scene:
    """Undo the actor's last command at once if it was harmless, and otherwise ask the opponents."""
    downtime.catch_up()
    with sitting(fight_id, actor, seen) as scene:
        if isinstance(scene.pending, Throw) and scene.plays(scene.pending.entrant):
            motions.put(scene, Motion(scene.pending.entrant, ASKED, (), scene.fight.number))
            return scene
        since = since_last_command(scene)
        move, before = since[0], history.line(scene.fight, since[0].number - 1)
        motion = Motion(move.record.entrant, ASKED, (), before.number, time_left(scene, move, before))
        (motions.carry if is_harmless(scene, since, before) else motions.put)(scene, motion)
    return scene
