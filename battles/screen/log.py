"""The log as sentences. It is the same for everyone."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from markupsafe import Markup

from battles.actors import Seat
from battles.scene import KINDS, Line
from battles.screen.board import look_of
from battles.screen.jinja import macros
from dragonworld.rules.board import Event, Sum


@lru_cache(maxsize=1024)
def sum_html(number: Sum) -> str:
    return str(macros("numbers").sum(number))


@lru_cache(maxsize=2048)
def event_html(event: Event, side: str) -> str:
    return str(macros("log").event(event, side, Markup("".join(map(sum_html, event.sums)))))


def line_html(line: Line, seats: Mapping[str, Seat]) -> str:
    record = line.record
    events = "".join(
        [
            event_html(event, look_of(seats[event.by]).side if event.by in seats else "")
            for event in record.events
        ]
    )
    speaker = seats.get(record.entrant)
    return str(macros("log").line(line, KINDS[line.kind], Markup(events), speaker and look_of(speaker)))


def log_html(lines: Iterable[Line], seats: Mapping[str, Seat]) -> Markup:
    return Markup("".join([line_html(line, seats) for line in lines]))
