"""Fighter cards. A move changes few of them, and the rest come from the cache."""

from collections.abc import Mapping
from functools import lru_cache
from zlib import crc32

from markupsafe import Markup
from msgspec import Struct

from battles.actors import Seat
from battles.screen.jinja import macros
from battles.services.starting import SIDES
from dragonworld.rules.board import Board, Card, Stat, Threat
from dragonworld.world.templatetags.world import default_portrait
from sheets.models import Character


class Look(Struct, frozen=True, gc=False):
    """How a seat's fighter is drawn."""

    name: str
    portrait: str
    side: str  # the name of its colour
    bot: bool


@lru_cache(maxsize=4096)
def look_of(seat: Seat) -> Look:
    own = Character(portrait_id=seat.portrait).portrait_url
    portrait = own or default_portrait(seat.character_id or crc32(seat.name.encode()))
    side = seat.side if seat.side in SIDES else SIDES[crc32(seat.side.encode()) % len(SIDES)]
    return Look(seat.name, portrait, side.lower(), bool(seat.bot))


@lru_cache(maxsize=2048)
def stats_html(stats: tuple[Stat, ...], prefix: str = "") -> Markup:
    return Markup(macros("board").stats(stats, prefix))


@lru_cache(maxsize=256)
def threats_html(threats: tuple[Threat, ...]) -> Markup:
    return Markup(macros("board").threats(threats))


@lru_cache(maxsize=1024)
def card_html(card: Card, looks: tuple[Look, ...], place: int, acting: bool) -> str:
    stats, versus, threats = (
        stats_html(card.stats),
        stats_html(card.versus, "vs "),
        threats_html(card.incoming),
    )
    return str(macros("board").card(card, looks, place, acting, stats, versus, threats))


def board_html(board: Board, seats: Mapping[str, Seat], *, live: bool = True) -> Markup:
    """The cards, side by side. `live` marks whose turn it is."""
    sides: dict[str, list[str]] = {}
    for place, card in enumerate(board.cards, 1):
        looks = tuple([look_of(seats[entrant]) for entrant in card.entrants])
        html = card_html(card, looks, place, live and card.id == board.turn)
        sides.setdefault(card.side, []).append(html)
    teams = [(side, Markup("".join(cards))) for side, cards in sides.items()]
    return Markup(macros("board").board(teams, len(board.cards)))
