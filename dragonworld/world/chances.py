def percent(chance: float) -> str:
    """A chance is never rounded to a certainty."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{abs(chance):.0%}"
