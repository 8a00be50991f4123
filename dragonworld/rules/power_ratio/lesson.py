"""A newcomer's first fight: its two sheets, and what the coach says."""

from collections.abc import Iterator

from dragonworld.rules.board import Tip
from dragonworld.rules.power_ratio.sheet import Fight

# Equals never land a blow, so the pupil has an Attack that is just enough.
NOVA = {"id": "nova", "name": "Nova", "power": "attack", "amount": "2"}
SHEETS = ({"base_power": 110, "techniques": [NOVA]}, {"base_power": 100})


def tips(fight: Fight) -> Iterator[Tip]:
    yield Tip(
        "reflect",
        "Defend",
        "Defences are free, and each button says whether it works. Reflect works only on an attack that is "
        "weaker than you, and sends the difference back.",
    )
    if fight.round > 1:
        yield Tip(
            "attack",
            "Finish it",
            "Damage comes off power itself, so each hit makes the next one easier. From 4 to 1, a hit kills.",
        )
    yield Tip(
        "power",
        "Three to one",
        "You are Rookie. There are no HP or attack rolls: your power over the robot’s decides everything. "
        "It can Parry anything below 3 to 1, so use Nova, which triples your power for one attack.",
    )
