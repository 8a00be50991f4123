"""The coach of a practice fight. What it says follows from the fight as it stands."""

from markupsafe import Markup

from battles.models import Fight
from battles.scene import Scene
from battles.screen.jinja import macros
from battles.services.practice import PARTNER, PUPIL
from dragonworld.rules.board import Board
from dragonworld.rules.dragon_world.state import ACT, Turn
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.rules.moves import GM

LOW_KI = 30


def lesson_html(scene: Scene, board: Board) -> Markup:
    """The next tip or, once a practice fight is over, where to go from here."""
    if scene.fight.kind != Fight.Kind.PRACTICE:
        return Markup()
    is_lesson = list(scene.seats) == [PUPIL, PARTNER] and not scene.seats[PUPIL].character_id
    if not scene.is_live:
        mine = scene.mine[0] if scene.mine else None
        won = bool(mine and mine.side == scene.fight.winner)
        character = (mine and mine.character_id) or ""
        return Markup(macros("lesson").afterword(is_lesson, won, bool(scene.actor.user), character))
    return Markup(macros("lesson").tip(topic(scene, board))) if is_lesson else Markup()


def topic(scene: Scene, board: Board) -> str:
    if scene.fight.waiting_for == GM:
        return "referee"
    if scene.fight.waiting_for != PUPIL:
        return "waiting"
    if scene.fight.game != DEFAULT_GAME:
        return "choosing"
    turn: Turn = scene.state.turn
    if turn.step != ACT:
        return "resolve" if turn.reaction else "react"
    if turn.standard >= 2:
        return "end" if turn.free else "free"
    if board.round == 1:
        return "again" if turn.standard else "attack"
    if scene.state.body(PUPIL).ki < LOW_KI and not turn.extra:
        return "ki"
    return "finisher" if board.round == 2 else "onward"
