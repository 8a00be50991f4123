"""The geometry of the chart of Power Level over time. Across is in percent, so that it fits any screen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from dragonworld.world.numbers import short

TOP, BOTTOM = 24, 216
LATEST = 96  # the present stops short of the edge, so that a fresh gain has a step to stand on
MOST_POINTS = 40
WIDEST_LINEAR = 100  # past this ratio, early growth would be a flat line


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    at: datetime
    value: int

    @property
    def title(self) -> str:
        return f"{self.value:,} on {self.at:%d %b %Y}"


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    grid: list[tuple[float, str]]  # each line's height and label
    logarithmic: bool

    @property
    def line(self) -> str:
        first, *rest = self.points
        return f"M{first.x} {first.y}" + "".join(f"H{point.x}V{point.y}" for point in rest) + "H100"

    @property
    def area(self) -> str:
        return f"{self.line}V{BOTTOM}H0Z"


def chart(history: Sequence[tuple[datetime, int]], now: datetime) -> Chart | None:
    """`history` holds the Power Level after each change, oldest first."""
    if not history:
        return None
    shown = [*history[: -1 : math.ceil(len(history) / MOST_POINTS)], history[-1]]
    start, values = shown[0][0], [max(value, 1) for _, value in shown]
    span = max((now - start).total_seconds(), 1)
    low, high = min(values), max(values)
    logarithmic = high > low * WIDEST_LINEAR
    floor, ceiling = len(str(low)) - 1, len(str(high - 1))

    def height(value: int) -> float:
        share = (math.log10(max(value, 1)) - floor) / (ceiling - floor) if logarithmic else value / high
        return round(BOTTOM - share * (BOTTOM - TOP), 1)

    def across(at: datetime) -> float:
        return round(min(max((at - start).total_seconds() / span, 0), 1) * LATEST, 2)

    marks = {10**floor, 10 ** ((floor + ceiling) // 2), 10**ceiling} if logarithmic else {0, high // 2, high}
    return Chart(
        [Point(across(at), height(value), at, value) for at, value in shown],
        [(height(mark), short(mark)) for mark in sorted(marks)],
        logarithmic,
    )
