"""How chances and means are written."""

from dragonworld.world.numbers import short


def percent(chance: float) -> str:
    """A chance is never rounded to a certainty."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance + 1e-9:.0%}"


def amount(mean: float, places: int = 1) -> str:
    """Nudged up, so that a half is never rounded down for being stored as 0.4999…"""
    mean *= 1 + 1e-12
    return f"{mean:.{places}f}" if mean < 1000 else short(round(mean))
