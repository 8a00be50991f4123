"""What the GM's desk offers in a fight, each thing with its questions and the service that does it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms

from battles.models import Fight
from battles.scene import Scene
from battles.services import desk
from dragonworld.rules.asks import Ask, Choice, Number, Pick, Several
from dragonworld.rules.moves import Option

NOBODY = "-"  # a form cannot send an empty choice
PICK = "Type its number, or click it in the log."


@dataclass(frozen=True)
class Tool:
    key: str
    label: str
    group: str
    service: Callable[..., Scene]
    asks: Sequence[Ask] = ()
    about: str = ""
    grave: bool = False
    whole: bool = False  # the service takes the answers as one mapping

    @property
    def orders(self) -> list[str]:
        """The questions that ask for every choice, and so only for their order."""
        return [ask.name for ask in self.asks if isinstance(ask, Several) and ask.least == len(ask.choices)]

    def use(self, answers: dict[str, Any], **ruling: Any) -> Scene:
        if self.whole:
            return self.service(answers=answers, **ruling)
        return self.service(**{name: "" if v == NOBODY else v for name, v in answers.items()}, **ruling)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=desk.LONGEST_REASON, help_text="Everyone will see this in the log.")


def tools(scene: Scene) -> dict[str, Tool]:
    return {tool.key: tool for tool in (*lasting_tools(scene), *live_tools(scene), *game_tools(scene))}


def option_tool(prefix: str, group: str, service: Callable[..., Scene], option: Option) -> Tool:
    use = partial(service, key=option.key)
    return Tool(f"{prefix}:{option.key}", option.label, group, use, option.asks, option.detail, whole=True)


def game_tools(scene: Scene) -> Iterator[Tool]:
    if not (prompt := scene.prompt):
        return
    for option in scene.game.overrides(scene.state):
        yield option_tool("override", "Fighters", desk.override, option)
    seat = scene.seats.get(prompt.entrant)
    for option in prompt.options:
        group = f"Act for {seat.name}: {option.group}" if seat else "Answer as referee"
        yield option_tool("act", group, desk.act_for, option)


def live_tools(scene: Scene) -> Iterator[Tool]:
    fight = scene.fight
    if not scene.is_live:
        return
    yield Tool("add", "Add a fighter", "The fight", desk.add_fighter, about="They go last in the order.")
    if npcs := tuple(Choice(seat.entrant, seat.name) for seat in scene.seats.values() if seat.is_npc):
        levels = (
            *(Choice(level, f"The {level} bot") for level in scene.game.bot_levels),
            Choice(NOBODY, "GMs"),
        )
        asks = [
            Pick(name="entrant", label="NPC", choices=npcs),
            Pick(name="level", label="Played by", choices=levels),
        ]
        yield Tool("bot", "Choose who plays an NPC", "The fight", desk.hand_over, asks)
    dice = "Use the site's dice" if fight.table_dice else "Use dice from the table"
    yield Tool("dice", dice, "The fight", partial(desk.set_dice, at_table=not fight.table_dice))
    sides = (
        *(Choice(side, ", ".join(names)) for side, names in scene.sides.items()),
        Choice(NOBODY, "A draw"),
    )
    winner = Pick(name="winner", label="Victory goes to", choices=sides)
    yield Tool("end", "End the fight", "The fight", desk.end, [winner], grave=True)
    if fight.clock_hours:
        pause = "Restart the clock" if fight.paused else "Pause the clock"
        yield Tool("pause", pause, "Turn clock", partial(desk.pause, paused=not fight.paused))
        hours = Number(name="hours", label="Hours", least=1, most=desk.MOST_EXTRA_HOURS, default=24)
        yield Tool("extend", "Extend this turn", "Turn clock", desk.extend, [hours])


def lasting_tools(scene: Scene) -> Iterator[Tool]:
    last = scene.fight.number
    if scene.fight.status != Fight.Status.VOID:
        number = Number(
            name="number",
            label="Back to just after #",
            help=PICK,
            least=1,
            most=last,
            default=max(1, last - 1),
        )
        about = "The log keeps what is undone, and the turn gets a fresh clock."
        yield Tool("rewind", "Rewind", "The fight", desk.rewind, [number], about)
        about = "It counts for nothing and its characters are freed. This cannot be undone."
        yield Tool("void", "Void the fight", "The fight", desk.void, about=about, grave=True)
    number = Number(name="number", label="The text at #", help=PICK, least=1, most=last, default=last)
    yield Tool("hide", "Hide someone's text", "The fight", hide, [number])


def hide(*, seen: int, **given: Any) -> Scene:
    return desk.hide(**given)
