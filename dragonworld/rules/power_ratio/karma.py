"""A point of Karma buys a sure hit, a sure defence, a shift for the sitting, or an escape from death."""

from dragonworld.rules.asks import Ask
from dragonworld.rules.power_ratio.sheet import Fight, Fighter, Play
from dragonworld.rules.shared.asks import pick

NONE, SURE, SHIFT = "none", "sure", "shift"
SURE_THINGS = {"attacks": "a sure hit", "defences": "a sure defence"}


def of(fight: Fight, fighter: Fighter) -> int:
    return fight[fighter.entrant].karma


def spendable(fight: Fight, fighter: Fighter) -> bool:
    return bool(of(fight, fighter) >= fight.house["karma_least"])


def shifts(fight: Fight, fighter: Fighter, what: str) -> bool:
    return what in fight[fighter.entrant].karma_shifts


def asks(fight: Fight, fighter: Fighter, what: str, *, optional: bool = True) -> list[Ask]:
    if not spendable(fight, fighter):
        return []
    uses = {NONE: "No"} if optional else {}
    uses[SURE] = f"For {SURE_THINGS[what]}"
    if not shifts(fight, fighter, what):
        uses[SHIFT] = f"To shift all my {what} one better this sitting"
    return [pick("spend", "Spend 1 Karma", uses)]


def spend(play: Play, fighter: Fighter, what: str, use: str) -> None:
    if use == NONE:
        return
    original = play.fight[fighter.entrant]
    original.karma -= 1
    if use == SHIFT:
        original.karma_shifts.append(what)
    bought = SURE_THINGS[what] if use == SURE else f"better {what} for the sitting"
    play.say("status", f"{fighter.name} spends a point of Karma on {bought}.", by=fighter)
