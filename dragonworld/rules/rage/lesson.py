"""A newcomer's first fight: its two sheets, and what the coach says."""

from collections.abc import Iterator

from dragonworld.rules.board import Tip
from dragonworld.rules.rage.sheet import Fight

SHEETS = ({"rage": 130, "speed": 32, "speed_cap": 40}, {"max_hp": 400, "speed": 12})


def tips(fight: Fight) -> Iterator[Tip]:
    yield Tip(
        "exp",
        "Latent Health",
        "The HP that you knocked off below zero is yours, as bonus EXP or as healing.",
    )
    yield Tip(
        "block",
        "Defend",
        "A Dodge is all or nothing, and a good one stops a combo. A Block always takes some damage, but "
        "usually less. A Counter is yours to describe, and the GM rules on it.",
    )
    yield Tip(
        "rush-points",
        "Place your points",
        "A Dragon Rush gives three Rush Points for damage and three Focus Points for aim. They go on the "
        "latest strike. Add up to five strikes, and then Launch.",
    )
    yield Tip(
        "launch",
        "Add to it, or launch",
        "Points bought with Rage go on your latest strike. More strikes make a combo, in which each deals "
        "less. Nothing is rolled until you Launch.",
    )
    if fight.round > 1:
        yield Tip(
            "rush",
            "Spend your Rage",
            "A Dragon Rush is a combo at full damage, with points thrown in. Begin one before any strike.",
        )
    yield Tip(
        "strike",
        "Declare a strike",
        "You are Rookie, and you win by bringing the robot to 0 HP. Declare your turn one action at a time. "
        "A Strike is free, and a Ki attack costs the MP that you put in.",
    )
