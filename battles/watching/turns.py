"""The log, cut into turns. One entry can end a turn and open the next, so the cuts fall between events."""

from collections.abc import Sequence

from msgspec import Struct

from battles.models import Entry
from battles.scene import Line
from battles.watching.reels import Reel
from dragonworld.rules.board import Board, Event

USUAL_TURN = 12  # entries; a longer turn costs more reads


class Passage(Struct):
    """The part of an entry that falls in one turn."""

    line: Line
    events: list[Event]
    undone: bool
    leads: bool  # it is the entry's first part, which carries its remark


class Turn(Struct):
    heading: Event | None  # None for what comes before the first turn
    first: int  # the entry that opened it
    last: Line
    passages: list[Passage]
    undone: bool = False
    closed: bool = False
    board: Board | None = None  # at its end, once somebody has needed it


def opens_turn(line: Line) -> bool:
    return any(event.kind == "turn" for event in line.record.events)


def undone_in(lines: Sequence[Line]) -> set[int]:
    """The entries that a rewind among these has undone. Roleplay stands."""
    undone, stands = set(), lines[-1].number
    for line in reversed(lines):
        if line.number > stands:
            if line.kind != Entry.Kind.REMARK:
                undone.add(line.number)
        elif line.kind == Entry.Kind.REWIND and line.refers_to:
            stands = line.refers_to
    return undone


def cut(reel: Reel, lines: Sequence[Line]) -> list[Turn]:
    undone = undone_in(lines)
    turns = [Turn(None, 0, lines[0], [])]

    def begin(heading: Event, line: Line) -> None:
        turns[-1].closed = True
        turns.append(Turn(heading, line.number, line, [], line.number in undone))

    for line in lines:
        turns[-1].last = line
        turns[-1].passages.append(Passage(line, [], line.number in undone, leads=True))
        for event in line.record.events:
            if event.kind == "turn":
                begin(event, line)
                turns[-1].passages.append(Passage(line, [], line.number in undone, leads=False))
            else:
                turns[-1].passages[-1].events.append(event)
        if line.kind == Entry.Kind.REWIND and (line.refers_to or 0) < turns[-1].first:
            begin(resumed(reel, line), line)
    return turns


def resumed(reel: Reel, rewind: Line) -> Event:
    """A heading for the earlier turn that a rewind goes back into."""
    board = reel.board(rewind)
    card = next((card for card in board.cards if card.id == board.turn), None)
    if card is None:
        return Event("turn", f"Round {board.round}, resumed")
    return Event("turn", f"Round {board.round}: {card.name}'s turn, resumed", card.entrants[0])


def back_to_a_heading(reel: Reel, number: int) -> list[Line]:
    """The entries up to this one, from the last that opened a turn."""
    lines: list[Line] = []
    reach = USUAL_TURN
    while number > 0:
        lines[:0] = more = reel.read(number - reach, number)
        if opened := [place for place, line in enumerate(more) if opens_turn(line)]:
            return lines[opened[-1] :]
        number, reach = number - reach, reach * 8
    return lines


def at(reel: Reel, number: int) -> Turn:
    """The whole turn in which this entry was made."""
    number = min(max(number, 1), reel.length)
    made = max(number, 2)  # the opening belongs with the first turn
    lines = back_to_a_heading(reel, made - 1)
    after, reach = made - 1, USUAL_TURN
    while after < reel.length:
        lines += (more := reel.read(after, after + reach))
        if any(map(opens_turn, more)):
            break
        after, reach = after + reach, reach * 8
    return [turn for turn in cut(reel, lines) if turn.first < made][-1]


def ended_by(reel: Reel, added: Sequence[Line], *, over: bool) -> list[Turn]:
    """The turns that these newest entries have finished."""
    number = added[0].number
    turns = cut(reel, [*back_to_a_heading(reel, number - 1), *added])
    return [turn for turn in turns if (turn.closed or over) and turn.last.number >= number]
