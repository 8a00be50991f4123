"""A recap on the page: a chart for each bar, and a card of totals for each fighter."""

from collections.abc import Mapping

from markupsafe import Markup
from msgspec import Struct

from battles.actors import Seat
from battles.screen.board import Look, look_of
from battles.screen.jinja import macros
from battles.watching.recap import Point, Recap, Score

WIDTH = 1000
DASHES = ("", "9 5", "2 5", "14 4 2 4")  # tell team-mates apart, who share a colour
TICKS = 6


class Series(Struct):
    look: Look
    dashes: str
    points: str = ""


def charts_html(recap: Recap, seats: Mapping[str, Seat]) -> Markup:
    course = recap.course
    span = max(course[-1].turn, 1)
    xs = [point.turn * WIDTH // span for point in course]
    keys = {}
    for entrant, seat in seats.items():
        mates = [other for other in seats if seats[other].side == seat.side]
        keys[entrant] = Series(look_of(seat), DASHES[mates.index(entrant) % len(DASHES)])
    charts = {
        label: [Series(key.look, key.dashes, path(course, xs, label, id)) for id, key in keys.items()]
        for label in dict.fromkeys(label for point in course for label in point.bars)
    }
    ticks: list[tuple[int, int]] = []
    for x, point in zip(xs, course, strict=True):
        if not ticks or (point.round != ticks[-1][1] and x - ticks[-1][0] >= WIDTH // TICKS):
            ticks.append((x, point.round))
    marks = [[point.number, x] for point, x in zip(course, xs, strict=True)]
    return Markup(macros("watching").charts(charts, keys.values(), ticks, marks))


def path(course: list[Point], xs: list[int], label: str, entrant: str) -> str:
    """Heights are shares of each fighter's own maximum, since two maximums can be worlds apart."""
    levels = [point.bars.get(label, {}).get(entrant) for point in course]
    return " ".join(
        [
            f"{x},{100 - min(100 * level[0] // max(level[1], 1), 100)}"
            for x, level in zip(xs, levels, strict=True)
            if level
        ]
    )


def summary_html(recap: Recap, seats: Mapping[str, Seat], address: str) -> Markup:
    """`address` and an entry's number make a link to that moment."""
    scores = [(look_of(seat), recap.scores.get(id, Score())) for id, seat in seats.items()]
    return Markup(macros("watching").summary(scores, address))
