"""All that a move can change on the page: the cards, the turn's panel, and the log's new lines."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from battles.models import Fight, Participant
from battles.records import Throw
from battles.scene import Line, Scene
from battles.screen.board import board_html, look_of, threats_html
from battles.screen.jinja import macros
from battles.screen.lesson import lesson_html
from battles.screen.log import log_html
from battles.screen.options import options_html
from battles.services import commands, endings, joining, motions, referee, table_dice
from dragonworld.rules.board import Board, Card
from dragonworld.rules.moves import GM

FEW = 4  # with more fighters than this, attacks on the others stay folded in their cards


def stage_html(scene: Scene, news: Iterable[Line] = ()) -> Markup:
    """What the scene's actor may see, and do."""
    board = scene.board()
    panel = turn_html(scene, board) if scene.is_live else result_html(scene) + lesson_html(scene)
    cards = board_html(board, scene.seats, live=scene.is_live)
    return Markup(macros("stage").stage(scene.fight, len(scene.seats), cards, panel, news_html(scene, news)))


def news_html(scene: Scene, news: Iterable[Line]) -> Markup:
    return Markup(macros("stage").news(log_html(news, scene.seats)))


@lru_cache(maxsize=256)
def stepper_html(steps: tuple[str, ...], step: int) -> Markup:
    return Markup(macros("stage").stepper(steps, step))


def turn_html(scene: Scene, board: Board) -> Markup:
    fight = scene.fight
    prompt = scene.prompt if scene.plays(fight.waiting_for) or fight.waiting_for == GM else None
    mine = prompt is not None and (scene.may_answer(prompt) or scene.plays(fight.waiting_for))
    cards = [card for card in board.cards if card.entrants[0] == fight.waiting_for]
    body = prompt.by if prompt else board.turn
    asked = next((card for card in cards if card.id == body), cards[0] if cards else None)
    options = options_html(offered, board, scene.odds()) if (offered := scene.offered) else ""
    threats = threats_html(asked.incoming) if asked else Markup()
    if not mine and len(board.cards) <= FEW:
        threats += in_flight_html(card for card in board.cards if card is not asked)
    return Markup(
        macros("stage").turn(
            fight,
            board.round,
            asked and asked.name,
            asked and look_of(scene.seats[fight.waiting_for]),
            mine,
            lesson_html(scene) + stepper_html(board.steps, board.step),
            threats,
            requests_html(scene) if scene.pending or scene.motion or scene.is_late else "",
            prompt.question if prompt and options else "",
            options,
            fight.waiting_for == GM and not scene.referees,
        )
    )


def in_flight_html(cards: Iterable[Card]) -> Markup:
    show = macros("stage").in_flight
    return Markup("".join(show(card.name, threats_html(card.incoming)) for card in cards if card.incoming))


def requests_html(scene: Scene) -> Markup:
    """Whatever waits on someone besides the move itself."""
    show, fight, pending, motion = macros("requests"), scene.fight, scene.pending, scene.motion
    parts = []
    if isinstance(pending, Throw):
        command = table_dice.avrae_command(scene, pending)
        parts.append(show.throw(fight, pending, command, table_dice.may_roll(scene)))
    elif pending:
        text = f"{scene.seats[pending.entrant].name} proposes: {pending.text}."
        parts.append(
            show.request(
                fight, "fight-proposal", text, referee.may_confirm(scene), way_out(scene, pending.entrant)
            )
        )
    if motion:
        text = f"{scene.seats[motion.entrant].name} asks to {motion.text}."
        parts.append(
            show.request(
                fight, "fight-motion", text, motions.may_agree(scene), way_out(scene, motion.entrant)
            )
        )
    if scene.is_late:
        parts.append(show.late(fight, scene.seats[fight.waiting_for].name, commands.may_claim(scene)))
    return Markup("".join(parts))


def way_out(scene: Scene, asker: str) -> str:
    """What someone who cannot agree to a request may do to end it."""
    return "Withdraw" if scene.plays(asker) else "Refuse" if scene.mine else ""


def asking_html(scene: Scene, places: Iterable[Participant], *, swapped: bool = False) -> Markup:
    """Requests to join. They stand outside the stage, so that one wipes no half-made move."""
    user_id = scene.actor.user_id
    requests = [(place, joining.may_admit(scene, place), place.user_id == user_id) for place in places]
    return Markup(macros("requests").asking(scene.fight, requests, swapped))


def result_html(scene: Scene) -> Markup:
    fight = scene.fight
    void = fight.status == Fight.Status.VOID
    winners = [look_of(seat) for seat in scene.seats.values() if seat.side == fight.winner]
    headline = "This fight is void" if void else endings.result_of(fight.winner, scene.seats.values())
    return Markup(macros("stage").result(fight, headline, winners, scene.mine))
