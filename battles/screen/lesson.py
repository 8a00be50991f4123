"""The coach of a practice fight. What it says follows from the fight as it stands."""

from markupsafe import Markup

from battles.models import Fight
from battles.scene import Scene
from battles.screen.jinja import macros
from battles.services.practice import PARTNER, PUPIL
from dragonworld.rules.board import Tip
from dragonworld.rules.moves import GM

CHOOSING = Tip(
    "choosing",
    "Choose a move",
    "You are Rookie. Every button is a legal move, and those that you cannot make now say why. The "
    "log shows each roll.",
)
REFEREE = Tip(
    "referee",
    "You are the referee",
    "This game leaves some questions to a GM. In practice you answer them yourself, and the answer "
    "that is filled in will do.",
)
WAITING = Tip(
    "waiting",
    "The robot’s turn",
    "The bot is making its moves.",
)


def lesson_html(scene: Scene) -> Markup:
    """The next tip or, once a practice fight is over, where to go from here."""
    if scene.fight.kind != Fight.Kind.PRACTICE:
        return Markup()
    is_lesson = list(scene.seats) == [PUPIL, PARTNER] and not scene.seats[PUPIL].character_id
    if not scene.is_live:
        mine = scene.mine[0] if scene.mine else None
        won = bool(mine and mine.side == scene.fight.winner)
        character = (mine and mine.character_id) or ""
        return Markup(macros("lesson").afterword(is_lesson, won, bool(scene.actor.user), character))
    return Markup(macros("lesson").tip(tip_for(scene))) if is_lesson else Markup()


def tip_for(scene: Scene) -> Tip:
    if scene.fight.waiting_for == GM:
        return REFEREE
    if not scene.prompt or scene.prompt.entrant != PUPIL:
        return WAITING
    return scene.game.coach(scene.state, scene.prompt) or CHOOSING
