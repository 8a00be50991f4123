from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from battles.api.challenges import Entrance, lineup_of
from battles.api.fights import watched
from battles.api.moves import Seen
from battles.api.screens import screen
from battles.api.shapes import Screen
from battles.errors import Stale
from battles.forms.desk import tools
from battles.scene import Scene
from battles.services import desk
from dragonworld.rules.asks import Ask, read_answers
from dragonworld.rules.errors import no_such
from dragonworld.world.errors import Denied
from dragonworld.world.rest import Answers, GmRequest, Section, answers_to, given, shown

api = Section("Desk", "What a GM can do in a fight. Each act needs a reason, which the log shows.")
ADD = "add"  # It asks for a character, so it has a call of its own.


class Tool(Struct):
    key: str
    label: str
    group: str
    about: str
    asks: Sequence[Ask]


class Reasoned(Seen):
    reason: Annotated[str, Meta(min_length=1, max_length=desk.LONGEST_REASON)]


class ToolUse(Reasoned):
    tool: str
    answers: Answers = {}


class Reinforcement(Reasoned):
    fighter: Entrance


def _begun(request: GmRequest, fight_id: int) -> Scene:
    if not (scene := watched(request, fight_id)).fight.number:
        raise Denied("This fight has not begun.")
    return scene


@api.get("fights/<int:fight_id>/desk/")
def list_tools(request: GmRequest, fight_id: int) -> list[Tool]:
    """What can be done now: overrides, acting for a player, the clock, rewinding and the rest."""
    return [shown(Tool, tool) for key, tool in tools(_begun(request, fight_id)).items() if key != ADD]


@api.post("fights/<int:fight_id>/desk/")
def use_tool(request: GmRequest, fight_id: int, body: ToolUse) -> Screen:
    """Use a tool, with answers to its `asks`."""
    offered = tools(scene := _begun(request, fight_id))
    if body.tool not in offered.keys() - {ADD}:
        if body.seen < scene.fight.decided:
            raise Stale
        raise Denied(f"The desk has {no_such('tool', body.tool, offered.keys() - {ADD})}", "tool")
    tool = offered[body.tool]
    answers = read_answers(tool.asks, answers_to(tool.asks, body.answers))
    return screen(tool.use(answers, fight_id=fight_id, by=request.user, seen=body.seen, reason=body.reason))


@api.post("fights/<int:fight_id>/desk/fighters/")
def add_fighter(request: GmRequest, fight_id: int, body: Reinforcement) -> Screen:
    """Put a character into the fight."""
    ruling = given(body, but=["fighter"])
    [(character, side)] = lineup_of([body.fighter], "fighter.character")
    return screen(
        desk.add_fighter(fight_id=fight_id, by=request.user, character=character, side=side, **ruling)
    )
