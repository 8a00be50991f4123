"""The geometry of a sweep's curve. Across is in percent, so that it fits any screen."""

from dataclasses import dataclass

from battles.lab.findings import Findings

TOP, BOTTOM = 10, 210
MARGIN = 3


@dataclass(frozen=True)
class Dot:
    index: int
    x: str
    tick: str
    seen: bool  # it has had a fight
    y: str
    low: str
    high: str


@dataclass(frozen=True)
class Curve:
    dots: list[Dot]
    line: str
    band: str


def height(share: float) -> str:
    return f"{BOTTOM - share * (BOTTOM - TOP):.1f}"


def curve(found: Findings, side: str) -> Curve:
    dots = []
    for index, result in enumerate(found.results):
        rate, x = result.rates[side], f"{MARGIN + result.point.place * (100 - 2 * MARGIN):.2f}"
        heights = map(height, (rate.value, rate.low, rate.high))
        dots.append(Dot(index, x, result.point.tick, bool(result.fights), *heights))
    seen = [dot for dot in dots if dot.seen] if found.design.joined else []
    band = [f"{dot.x},{dot.high}" for dot in seen] + [f"{dot.x},{dot.low}" for dot in reversed(seen)]
    return Curve(dots, " ".join(f"{dot.x},{dot.y}" for dot in seen), " ".join(band))
