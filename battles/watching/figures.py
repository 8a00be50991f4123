"""A recap on the page: a chart for each bar, and a card of totals for each fighter."""

from collections.abc import Mapping

from markupsafe import Markup
from msgspec import Struct

from battles.actors import Seat
from battles.screen.board import Look, look_of
from battles.screen.jinja import macros
from battles.watching.recap import Point, Recap, Score
from dragonworld.world.numbers import short

WIDTH, HEIGHT = 1000, 200
WIDEST_GAP = 5  # fighters whose maximums are further apart are each drawn to their own scale
DASHES = ("", "9 5", "2 5", "14 4 2 4")  # tell team-mates apart, who share a colour
TICKS = 8


class Series(Struct):
    look: Look
    dashes: str
    points: str = ""


class Chart(Struct):
    label: str
    scale: tuple[str, str]  # its top and its middle
    lines: list[Series]


def charts_html(recap: Recap, seats: Mapping[str, Seat]) -> Markup:
    course = recap.course
    span = max(course[-1].turn, 1)
    xs = [point.turn * WIDTH // span for point in course]
    keys = {}
    for entrant, seat in seats.items():
        mates = [other for other in seats if seats[other].side == seat.side]
        keys[entrant] = Series(look_of(seat), DASHES[mates.index(entrant) % len(DASHES)])
    labels = dict.fromkeys(label for point in course for label in point.bars)
    charts = [chart_of(label, course, xs, keys) for label in labels]
    starts = {point.round: x for point, x in zip(course[::-1], xs[::-1], strict=True)}
    ticks = sorted(starts.items())[:: -(-len(starts) // TICKS)]
    marks = [[point.number, x] for point, x in zip(course, xs, strict=True)]
    return Markup(macros("watching").charts(charts, keys.values(), ticks, marks))


def chart_of(label: str, course: list[Point], xs: list[int], keys: Mapping[str, Series]) -> Chart:
    bars = [point.bars.get(label, {}) for point in course]
    levels = {id: [(x, *bar[id]) for x, bar in zip(xs, bars, strict=True) if id in bar] for id in keys}
    peaks = {id: max(1, *[max(value, most) for _, value, most in row]) for id, row in levels.items() if row}
    top = max(peaks.values())
    shared = top <= WIDEST_GAP * min(peaks.values())
    lines = []
    for id, peak in peaks.items():
        ceiling = top if shared else peak
        points = " ".join([f"{x},{HEIGHT - HEIGHT * value // ceiling}" for x, value, _ in levels[id]])
        lines.append(Series(keys[id].look, keys[id].dashes, points))
    return Chart(label, (short(top), short(top // 2)) if shared else ("Full", "Half"), lines)


def summary_html(recap: Recap, seats: Mapping[str, Seat], address: str) -> Markup:
    """`address` and an entry's number make a link to that moment."""
    scores = [(look_of(seat), recap.scores.get(id, Score())) for id, seat in seats.items()]
    return Markup(macros("watching").summary(scores, address))
