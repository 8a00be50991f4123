"""A newcomer's first fight: its two sheets, and what the coach says."""

from collections.abc import Iterator

from dragonworld.rules.board import Tip
from dragonworld.rules.dbu.sheet import Fight

SHEETS = ({"strike": "1d10+5"}, {"wound": "1d10+3"})


def tips(fight: Fight) -> Iterator[Tip]:
    yield Tip(
        "dodge",
        "Defend",
        "Dodge rolls against the Strike, and gets worse with each attack at you in a round. Defend takes "
        "your one Counter Action, and the GM rules on it.",
    )
    if fight.round > 1:
        yield Tip(
            "charge",
            "Charge up",
            "An Energy Charge takes an action, and adds dice to the Wound of your next attack.",
        )
    if fight[fight.active].attacks:
        yield Tip(
            "attack",
            "Wager Ki",
            "Each Ki that you wager adds 1 to the Wound, but is lost on a miss. Capacity is how much Ki you "
            "can spend in a round.",
        )
    yield Tip(
        "attack",
        "Attack",
        "You are Rookie, and you win by bringing the robot to 0 Life. An attack takes one of your three "
        "actions. If your Strike beats its Dodge, it loses your Wound less its Soak.",
    )
