"""The geometry of the chart of Power Level over time, which a template draws as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

LEFT, RIGHT, TOP, BOTTOM = 8, 592, 22, 200
MOST_POINTS = 150
WIDEST_LINEAR = 100  # past this ratio, early growth would be a flat line


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    at: datetime
    value: int


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    grid: list[tuple[float, int]]  # each line's height and value
    logarithmic: bool

    @property
    def line(self) -> str:
        """A step for each change, running on to the present."""
        first, *rest = self.points
        return f"M{first.x} {first.y}" + "".join(f"H{p.x}V{p.y}" for p in rest) + f"H{RIGHT}"

    @property
    def area(self) -> str:
        return f"{self.line}V{BOTTOM}H{LEFT}Z"


def chart(history: Sequence[tuple[datetime, int]], now: datetime) -> Chart | None:
    """`history` holds the Power Level after each change, oldest first."""
    if not history:
        return None
    stride = math.ceil(len(history) / MOST_POINTS)
    shown = [*history[:-1:stride], history[-1]]
    start = shown[0][0]
    span = max((now - start).total_seconds(), 1)
    low, high = max(min(value for _, value in shown), 1), max(max(value for _, value in shown), 1)
    logarithmic = high > low * WIDEST_LINEAR
    floor, ceiling = len(str(low)) - 1, len(str(high - 1))

    def height(value: int) -> float:
        share = (math.log10(max(value, 1)) - floor) / (ceiling - floor) if logarithmic else value / high
        return round(BOTTOM - share * (BOTTOM - TOP), 1)

    def across(at: datetime) -> float:
        return round(LEFT + min(max((at - start).total_seconds() / span, 0), 1) * (RIGHT - LEFT - 20), 1)

    marks = (
        {10**power for power in (floor, (floor + ceiling) // 2, ceiling)}
        if logarithmic
        else {0, high // 2, high}
    )
    return Chart(
        [Point(across(at), height(value), at, value) for at, value in shown],
        [(height(mark), mark) for mark in sorted(marks)],
        logarithmic,
    )
