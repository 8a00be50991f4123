"""A fight as a spectator saw it after any one entry."""

from msgspec import Struct

from battles.actors import Seat
from battles.scene import Line
from battles.services.endings import result_of
from battles.watching.reels import Reel
from dragonworld.rules.board import Board

RECENT = 12


class Moment(Struct):
    number: int
    board: Board
    seats: dict[str, Seat]
    lines: list[Line]  # the last few entries, up to this one
    result: str  # empty while the fight goes on

    @property
    def caption(self) -> str:
        acting = next((card.name for card in self.board.cards if card.id == self.board.turn), None)
        return self.result or f"Round {self.board.round}" + (f": {acting}'s turn" if acting else "")


def at(reel: Reel, number: int, *, recent: int = RECENT) -> Moment:
    """A number outside the log gives its nearer end."""
    number = min(max(number, 1), reel.length)
    lines = reel.read(number - recent, number)
    board, outcome = reel.board(lines[-1]), reel.outcome(lines[-1])
    seats = reel.seats_on(board)
    present = {*card.entrants for card in board.cards}
    result = result_of(outcome.winner or "", [seats[id] for id in seats if id in present]) if outcome else ""
    void = reel.fight and reel.fight.status == reel.fight.Status.VOID and number == reel.length
    return Moment(number, board, seats, lines, "This fight is void" if void else result)
