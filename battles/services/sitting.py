"""The transaction that every change to a running fight shares: lock, check, apply, append, notify."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from msgspec.structs import replace

from battles import store
from battles.actors import Actor
from battles.errors import Illegal, Stale
from battles.models import Entry
from battles.records import Throw
from battles.scene import Scene
from battles.services import bot_call, endings, notices, oversight, timekeeping
from dragonworld.rules.board import Event
from dragonworld.rules.dice import Dice, NeedDice, RandomDice, Roll, TableDice
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.moves import GM, Command
from dragonworld.world.errors import Denied, Forbidden

MOST_ENTRIES = 50_000
MOST_AUTOMATIC = 100  # in a row; past that the players are asked, so that no request runs for ever


@contextmanager
def sitting(
    fight_id: int, actor: Actor, seen: int | None, *, live: bool = True, outsider: bool = False
) -> Iterator[Scene]:
    """`seen` is the last entry on the actor's screen, or None where that makes no difference."""
    with transaction.atomic():
        scene = store.load(fight_id, actor, lock=True)
        if seen is None:  # A statement that waited for the lock has the seats as they were before it waited.
            scene = store.load(fight_id, actor)
        fight = scene.fight
        if not (scene.mine or scene.referees or actor.is_bot or outsider):
            raise Forbidden("You are not in this fight.")
        if seen is not None and not fight.decided <= seen <= fight.number:
            raise Stale
        if not fight.number:
            raise Denied("This fight has not begun.")
        if live and not scene.is_live:
            raise Denied("This fight is over.")
        if fight.number >= MOST_ENTRIES and not actor.is_gm:
            raise Denied(f"A fight's log holds {MOST_ENTRIES:,} entries. Ask a GM to end this one.")
        before = notices.standing(scene)
        yield scene
        if scene.added:
            oversight.record_play(scene)
            conclude(scene, before)


def conclude(scene: Scene, before: dict[str, object]) -> None:
    """Send the commands that leave nothing to decide, see who is next, and write it all down."""
    fight = scene.fight
    for _ in range(MOST_AUTOMATIC):
        if scene.pending or not scene.prompt or not scene.prompt.automatic:
            break
        play(scene, scene.prompt.automatic, kind=Entry.Kind.AUTOMATIC, entrant=scene.prompt.entrant)
    if scene.prompt:
        fight.turn = scene.prompt.turn
        fight.waiting_for = scene.pending.roller if isinstance(scene.pending, Throw) else scene.prompt.entrant
    else:
        fight.waiting_for = ""
    timekeeping.keep_time(scene)
    notices.announce(scene, before)
    if scene.is_live and not scene.prompt:
        endings.finish(scene)
    store.save(scene)
    bot_call.call_if_due(scene)


def play(
    scene: Scene,
    command: Command,
    *,
    kind: int,
    entrant: str,
    label: str = "",
    thrown: tuple[Roll, ...] = (),
    preface: str = "",
    remark: str = "",
) -> None:
    """Put one command to the rules. If it needs dice from the table, bind its player to it instead."""
    seat = scene.seats.get(entrant)
    at_table = scene.fight.table_dice and kind != Entry.Kind.GM and not (seat and seat.bot)
    dice: Dice = TableDice(thrown) if at_table or thrown else RandomDice()
    try:
        events = scene.game.apply(scene.state, command, dice)
    except Refused as refusal:
        raise Illegal(refusal.reason, refusal.rulings) from None
    except Invalid as error:
        raise Illegal(error.reason) from None
    except NeedDice as need:
        scene.restore(scene.saved)
        by = need.by if need.by != entrant and scene.body_of(need.by) else ""
        throw = Throw(
            command, entrant, kind, thrown, need.count, need.sides, need.purpose, label=label, by=by
        )
        wait_for_dice(scene, throw)
        return
    scene.keep()
    scene.motion = None
    if scene.pending and not (scene.prompt and scene.prompt.by == scene.pending.command.by):
        scene.pending = None
    if isinstance(scene.pending, Throw) and scene.pending.by and not scene.body_of(scene.pending.by):
        scene.pending = replace(scene.pending, by="")  # nobody waits on a fighter who has left
    scene.add(
        kind,
        [Event("gm", preface), *events] if preface else events,
        command=command,
        rolls=dice.rolls,
        entrant="" if entrant == GM else entrant,
        entered=bool(thrown),
        remark=remark,
    )


def wait_for_dice(scene: Scene, throw: Throw) -> None:
    """The site rolls for the bot at once."""
    sender, roller = (scene.seats.get(entrant) for entrant in (throw.entrant, throw.roller))
    if roller and roller.bot:
        play_on(scene, throw, RandomDice().roll(throw.count, throw.sides, throw.purpose))
        return
    scene.pending = throw
    who = roller.name if roller else "The referee"
    if throw.label and not throw.thrown:
        bound = f"{sender.name if sender else 'The referee'} commits to {throw.label}, and"
        who = f"{bound} {who}" if throw.by else bound
    scene.note(f"{who} must roll {throw.count}d{throw.sides} for {throw.purpose}.", entrant=throw.entrant)


def play_on(scene: Scene, throw: Throw, faces: tuple[int, ...]) -> None:
    """Put a command to the rules again, with one more of its rolls."""
    thrown = (*throw.thrown, Roll(throw.purpose, throw.sides, faces))
    play(scene, throw.command, kind=throw.kind, entrant=throw.entrant, label=throw.label, thrown=thrown)
