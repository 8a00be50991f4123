"""A newcomer's first fight: its two sheets, and what the coach says."""

from collections.abc import Iterator

from dragonworld.rules.board import Tip
from dragonworld.rules.power_ratio.sheet import Fight

# Equals never land a blow, so the pupil has a Power-Up that is just enough.
SURGE = {"id": "surge", "name": "Surge", "power": "power-up", "amount": "2"}
SHEETS = ({"base_power": 110, "techniques": [SURGE]}, {"base_power": 100})


def tips(fight: Fight) -> Iterator[Tip]:
    yield Tip(
        "reflect",
        "Defend",
        "Defences are free, and each button says whether it works. Reflect works only on an attack that is "
        "weaker than you, and sends the difference back.",
    )
    yield Tip(
        "power",
        "Power up",
        "You are Rookie. There are no HP or attack rolls: your power over the robot’s decides everything. "
        "It can Parry anything below 3 to 1, so use Surge first.",
    )
    yield Tip(
        "attack",
        "Attack",
        "At 3 to 1 no defence works, and a hit takes two thirds of its power. From 4 to 1, a hit kills.",
    )
