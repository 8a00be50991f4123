from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from battles.actors import Actor
from battles.api.fights import watched
from battles.api.screens import screen
from battles.api.shapes import Screen
from battles.services import commands, motions, odds, referee, remarks, table_dice, take_backs
from dragonworld.rules.asks import read_answers
from dragonworld.rules.board import Figure
from dragonworld.rules.moves import Option
from dragonworld.world.rest import Answers, Body, Id, Section, answers_to, given
from dragonworld.world.roles import PlayerRequest

api = Section(
    "Moves",
    "What a player sends in a fight. `seen` is the `fight.number` that the choice was made at: "
    "if the fight has moved on, the answer is 409 and nothing changes, so sending twice is harmless.",
)


class Seen(Body):
    seen: Id


class Command(Seen):
    option: Annotated[str, Meta(description="The `key` of one of the prompt's options.")]
    answers: Answers = {}


class Consideration(Body):
    option: str
    answers: Answers = {}


class Concession(Seen):
    entrant: str


class Vote(Seen):
    agree: bool


class Faces(Seen):
    text: Annotated[str, Meta(description="The faces, as “4 17”, or Avrae's reply.")]


class Remark(Seen):
    text: Annotated[str, Meta(max_length=remarks.LONGEST_REMARK)]
    entrant: Annotated[str, Meta(description="Who speaks, if you play several.")] = ""


def _sent(request: PlayerRequest, fight_id: int, body: Seen) -> dict[str, Any]:
    return {"fight_id": fight_id, "actor": Actor(request.user), **given(body)}


def _answers(sent: Answers, option: Option) -> dict[str, Any]:
    answers = read_answers(option.asks, answers_to(option.asks, sent))
    return {name: answer for name, answer in answers.items() if answer is not None}


@api.post("fights/<int:fight_id>/commands/")
def send_command(request: PlayerRequest, fight_id: int, body: Command) -> Screen:
    """Choose one of the prompt's options."""
    actor, answers = Actor(request.user), partial(_answers, body.answers)
    return screen(
        commands.choose(fight_id=fight_id, actor=actor, seen=body.seen, key=body.option, answers=answers)
    )


@api.post("fights/<int:fight_id>/odds/")
def weigh_command(request: PlayerRequest, fight_id: int, body: Consideration) -> tuple[Figure, ...]:
    """The odds of an option with these answers. Nothing is sent."""
    scene = watched(request, fight_id)
    option = commands.option_of(scene, odds.own_prompt(scene).options, body.option)
    return odds.answered(scene, option, _answers(body.answers, option))


@api.post("fights/<int:fight_id>/dice/")
def enter_dice(request: PlayerRequest, fight_id: int, body: Faces) -> Screen:
    """Enter the dice that a move is waiting for."""
    return screen(table_dice.enter(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/remarks/")
def post_remark(request: PlayerRequest, fight_id: int, body: Remark) -> Screen:
    """Write beside the log."""
    return screen(remarks.say(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/concede/")
def concede(request: PlayerRequest, fight_id: int, body: Concession) -> Screen:
    """Give up, at any time."""
    return screen(commands.concede(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/claim/")
def claim_timeout(request: PlayerRequest, fight_id: int, body: Seen) -> Screen:
    """Knock out the fighter whose time is up."""
    return screen(commands.claim(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/take-back/")
def take_back(request: PlayerRequest, fight_id: int, body: Seen) -> Screen:
    """Undo your last move: at once if it showed nothing, and otherwise as a motion."""
    return screen(take_backs.take_back(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/change-dice/")
def change_dice(request: PlayerRequest, fight_id: int, body: Seen) -> Screen:
    """Move to roll at the table, or to go back to the site's dice."""
    return screen(motions.change_dice(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/motion/")
def answer_motion(request: PlayerRequest, fight_id: int, body: Vote) -> Screen:
    """Agree to the motion, refuse it, or withdraw your own."""
    return screen(motions.respond(**_sent(request, fight_id, body)))


@api.post("fights/<int:fight_id>/proposal/")
def answer_proposal(request: PlayerRequest, fight_id: int, body: Vote) -> Screen:
    """Confirm another side's answer to a question for a referee, or turn it down."""
    return screen(referee.respond(**_sent(request, fight_id, body)))
