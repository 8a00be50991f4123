"""What a GM can do in a fight. Each act needs a reason, and shows in the public log and the audit log."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from battles import history
from battles.actors import Actor
from battles.models import Entry, Fight
from battles.scene import Scene
from battles.services import commands, endings, joining, motions, notices, oversight, remarks, rewinds
from battles.services.commands import Answers
from battles.services.sitting import play, sitting
from dragonworld.rules.board import Event
from dragonworld.rules.moves import CALL, GM, Command
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.roles import require_gm
from sheets.models import Character
from sheets.services import locks

LONGEST_REASON = 500
MOST_EXTRA_HOURS = 24 * 30


@dataclass
class Ruling:
    scene: Scene
    reason: str

    def announce(self, text: str, kind: int = Entry.Kind.NOTE, **details: Any) -> None:
        self.scene.add(kind, [Event("gm", text)], remark=self.reason, **details)


@contextmanager
def ruling(fight_id: int, by: User, seen: int | None, reason: str, *, live: bool = True) -> Iterator[Ruling]:
    require_gm(by)
    reason = remarks.clean(reason, longest=LONGEST_REASON, field="reason")
    if not reason:
        raise Denied("Give a reason. Everyone will see it in the log.", "reason")
    with sitting(fight_id, Actor(by), seen, live=live) as scene:
        yield Ruling(scene, reason)
        oversight.record(scene, f"In {scene.fight.title}: {oversight.gist(scene.added[0])}", reason=reason)


def override(*, fight_id: int, by: User, seen: int, reason: str, key: str, answers: Answers) -> Scene:
    """One of the ruleset's overrides: a value, a status, a modifier, the order, or a fighter's removal."""
    with ruling(fight_id, by, seen, reason) as act:
        scene = act.scene
        option = commands.option_of(scene, scene.game.overrides(scene.state), key)
        play(
            scene, commands.command_of(option, GM, answers), kind=Entry.Kind.GM, entrant=GM, remark=act.reason
        )
    return scene


def act_for(*, fight_id: int, by: User, seen: int, reason: str, key: str, answers: Answers) -> Scene:
    """Answer the current prompt in its player's place, with the site's dice."""
    with ruling(fight_id, by, seen, reason) as act:
        scene, prompt = act.scene, act.scene.prompt
        assert prompt
        option = commands.option_of(scene, prompt.options, key)
        seat = scene.seats.get(prompt.entrant)
        scene.pending = None
        play(
            scene,
            commands.command_of(option, prompt.by, answers),
            kind=Entry.Kind.GM,
            entrant=prompt.entrant,
            preface=f"A GM acts for {seat.name}." if seat else "A GM answers.",
            remark=act.reason,
        )
    return scene


def add_fighter(*, fight_id: int, by: User, seen: int, reason: str, character: Character, side: str) -> Scene:
    with ruling(fight_id, by, seen, reason) as act:
        fight = act.scene.fight
        place = joining.new_place(act.scene, character, side)
        joining.bring_in(act.scene, place, kind=Entry.Kind.GM, remark=act.reason)
        text = f"A GM has put {place.name} into {fight.title}."
        notices.tell_players(fight, [place], text, topic=Topic.CHALLENGE, but=by.pk)
    return act.scene


def require_unsettled(fight: Fight) -> None:
    if fight.status == Fight.Status.VOID:
        raise Denied("This fight is void.")
    if fight.settled_at:
        raise Denied("This fight's aftermath has reached the sheets. Reverse that first.")


def rewind(*, fight_id: int, by: User, seen: int, reason: str, number: int) -> Scene:
    """Restore the state after entry `number`, with a fresh clock. A finished fight comes back to life."""
    with ruling(fight_id, by, seen, reason, live=False) as act:
        scene = act.scene
        require_unsettled(scene.fight)
        to = history.line(scene.fight, number)
        if not scene.is_live:
            endings.reopen(scene)
            notices.tell_result(scene, f"{scene.fight.title}: a GM has taken back the result.")
        scene.fight.clock_for = scene.excused = ""
        rewinds.go_back(scene, to, Event("gm", f"A GM rewinds the fight to #{number}."), remark=act.reason)
    return scene


def end(*, fight_id: int, by: User, seen: int, reason: str, winner: str) -> Scene:
    """Call the fight as it stands, for a side, or with no side as a draw."""
    with ruling(fight_id, by, seen, reason) as act:
        play(
            act.scene,
            Command(GM, CALL, {"winner": winner}),
            kind=Entry.Kind.GM,
            entrant=GM,
            remark=act.reason,
        )
    return act.scene


def void(*, fight_id: int, by: User, seen: int, reason: str) -> Scene:
    """The fight counts for nothing, and its characters are free again."""
    with ruling(fight_id, by, seen, reason, live=False) as act:
        scene = act.scene
        require_unsettled(scene.fight)
        scene.pending = scene.motion = None
        if not scene.is_live:
            endings.reopen(scene)
        endings.close(scene, Fight.Status.VOID)
        locks.leave_fight(fight_id=scene.fight.pk)
        act.announce("A GM declares the fight void.")
        notices.tell_result(scene, f"{scene.fight.title} is void.")
    return scene


def pause(*, fight_id: int, by: User, seen: int, reason: str, paused: bool) -> Scene:
    """Stop the turn clock, or start it again. Moves can still be made."""
    with ruling(fight_id, by, seen, reason) as act:
        if act.scene.fight.paused == paused:
            raise Denied(f"The clock is {'already' if paused else 'not'} paused.")
        act.scene.fight.paused = paused
        act.announce(f"A GM {'pauses' if paused else 'restarts'} the turn clock.")
    return act.scene


def extend(*, fight_id: int, by: User, seen: int, reason: str, hours: int) -> Scene:
    """Add time to this turn. For a player who is already late, it counts from now."""
    with ruling(fight_id, by, seen, reason) as act:
        fight = act.scene.fight
        if not 1 <= hours <= MOST_EXTRA_HOURS:
            raise Denied(f"Give from 1 to {MOST_EXTRA_HOURS} hours.", "hours")
        if fight.deadline:
            fight.deadline = max(fight.deadline, act.scene.now.replace(microsecond=0)) + timedelta(
                hours=hours
            )
        elif fight.clock_left is not None:
            fight.clock_left += timedelta(hours=hours)
        else:
            raise Denied("No clock is running in this fight.")
        fight.reminded = False
        act.announce(f"A GM adds {hours} {'hour' if hours == 1 else 'hours'} to the turn clock.")
    return act.scene


def set_dice(*, fight_id: int, by: User, seen: int, reason: str, at_table: bool) -> Scene:
    with ruling(fight_id, by, seen, reason) as act:
        motions.set_dice(act.scene, at_table=at_table)
        act.scene.motion = None
        act.announce(motions.dice_news(act.scene))
    return act.scene


def hand_over(*, fight_id: int, by: User, seen: int, reason: str, entrant: str, level: str) -> Scene:
    """Give an NPC to the bot, or with no level take it back."""
    with ruling(fight_id, by, seen, reason) as act:
        scene, seat = act.scene, act.scene.seats.get(entrant)
        if not (seat and seat.is_npc):
            raise Denied("Only an NPC can be handed to the bot.", "entrant")
        if level and level not in scene.game.bot_levels:
            raise Denied(f"The bot's levels are {', '.join(scene.game.bot_levels)}.", "level")
        scene.fight.participants.filter(entrant=entrant).update(bot=level)
        scene.seat(replace(each, bot=level) if each is seat else each for each in scene.seats.values())
        if scene.pending and entrant in (scene.pending.entrant, scene.fight.waiting_for):
            scene.pending = None
        act.announce(f"{f'The {level} bot' if level else 'A GM'} now plays {seat.name}.")
    return scene


def hide(*, fight_id: int, by: User, reason: str, number: int) -> Scene:
    """Take someone's text out of the log."""
    with ruling(fight_id, by, None, reason, live=False) as act:
        if not act.scene.fight.remarks.filter(number=number, hidden=False).update(hidden=True):
            raise Denied(f"There is no text to hide at #{number}.", "number")
        act.announce(f"A GM hides the text at #{number}.", Entry.Kind.HIDING, refers_to=number, decides=False)
    return act.scene
