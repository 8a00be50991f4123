"""The geometry of a plot of shares by a whole number: damage in the builder, rounds in the lab."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

TOP, BOTTOM = 10, 120
MOST_BARS = 60
MOST_TICKS = 6


@dataclass(frozen=True)
class Histogram:
    """Across is in percent."""

    layers: list[str]  # each series as an SVG path, stacked on those before it
    ticks: list[tuple[str, int]]
    peak: str
    low: int
    high: int


def round_step(least: float) -> int:
    scale = int(10 ** (len(str(int(least))) - 1))
    return next(step * scale for step in (1, 2, 5, 10) if step * scale >= least)


def histogram(*series: Mapping[int, float]) -> Histogram:
    """Each series holds shares of one whole. Neighbours share a bar where there would be too many."""
    values = [*shares for shares in series]
    low, high = min(values), max(values)
    each = math.ceil((high - low + 1) / MOST_BARS)
    count = max((high - low) // each + 1, MOST_TICKS)
    stacks = [[0.0] * count for _ in series]
    for stack, shares in zip(stacks, series, strict=True):
        for value, share in shares.items():
            stack[(value - low) // each] += share
    peak = math.ceil(100 * max(map(sum, zip(*stacks, strict=True))) - 1e-9) / 100
    width, floors, layers = 100 / count, [float(BOTTOM)] * count, []
    for stack in stacks:
        bars = []
        for index, share in enumerate(stack):
            if share:
                height = share / peak * (BOTTOM - TOP)
                corner = f"{(index + 0.08) * width:.2f} {floors[index]:.1f}"
                bars.append(f"M{corner}v-{height:.1f}h{0.84 * width:.2f}v{height:.1f}z")
                floors[index] -= height
        layers.append("".join(bars))
    step = round_step(count * each / MOST_TICKS)
    marks = range(-(-low // step) * step, low + count * each, step)
    ticks = [(f"{(mark - low + 0.5) / each * width:.2f}", mark) for mark in marks]
    return Histogram(layers, ticks, f"{peak:.0%}", low, high)
