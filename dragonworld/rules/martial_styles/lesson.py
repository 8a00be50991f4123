"""A newcomer's first fight: its two sheets, and what the coach says."""

from collections.abc import Iterator

from dragonworld.rules.board import Tip
from dragonworld.rules.martial_styles.sheet import Fight

SHEETS = ({"melee": 5, "ranks": 20, "str_modifier": 3}, {"max_hp": 20, "max_stamina": 200})


def tips(fight: Fight) -> Iterator[Tip]:
    yield Tip(
        "damage",
        "You hit",
        "Deal the damage, or make it a grapple. The more stamina you stake on a hold, the more it takes to "
        "escape, and the more you pay each post to keep it.",
    )
    yield Tip(
        "hold",
        "You have a hold",
        "Squeezing drains its stamina and stops it from resting. A hold deals no damage, but it leaves the "
        "robot open to your allies. You have none here, so let go when you have seen enough.",
    )
    yield Tip(
        "attack",
        "Attack",
        "You are Rookie, and you win by bringing the robot to 0 HP. Each post is one move. An attack is a "
        "d20 and your bonus against its Dodge, and a natural 20 doubles the damage.",
    )
