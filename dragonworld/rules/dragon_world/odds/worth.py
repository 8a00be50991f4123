"""What each of a sheet's attacks does to an equal of a chosen Defense and DR, and what it costs."""

from collections import defaultdict
from contextlib import suppress
from copy import copy

from msgspec import Struct

from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.effects import Modifier
from dragonworld.rules.dragon_world.house import House
from dragonworld.rules.dragon_world.odds.attacks import paid_plans
from dragonworld.rules.dragon_world.odds.blows import Sights
from dragonworld.rules.dragon_world.odds.fates import Body, at_their_turn, toll, with_riders
from dragonworld.rules.dragon_world.odds.tables import rows
from dragonworld.rules.dragon_world.power import current_power
from dragonworld.rules.dragon_world.roster import enter
from dragonworld.rules.dragon_world.sheet import Sheet
from dragonworld.rules.dragon_world.state import ACT, Fight, Turn
from dragonworld.rules.dragon_world.statuses import adjective
from dragonworld.rules.dragon_world.techniques.charges import Charge
from dragonworld.rules.dragon_world.techniques.custom import SAME_TARGET
from dragonworld.rules.spread import OutOfReach

TARGET = "target"
ANSWERS = {"at": (TARGET,), "times": 1, "redirect": SAME_TARGET.value}
UNTIRING = Body(10**9, 0, 10**9)  # so that no figure depends on how hurt the target is


class Worth(Struct, frozen=True):
    """One use of a technique, for each target that it has."""

    id: str
    name: str
    targeting: str
    charged: bool  # it takes an earlier turn to prepare
    ki: int
    hp: int
    hit: float
    crit: float
    damage: float  # after DR, with a miss as 0
    per_ki: float | None  # None if it costs no Ki
    status: str
    status_chance: float
    hits: dict[int, float]  # the chance of each amount from a plain hit
    crits: dict[int, float]


def practice_hall(sheet: Sheet, house: House, defense: int, dr: int) -> Situation:
    fight = Fight(house, [], [], turn := Turn("user", ACT))
    user = enter(fight, "user", "", "a", sheet)
    enter(fight, TARGET, "", "b", Sheet(current_power(user))).effects = [
        Modifier("DR", None, "gear", to_dr=dr)
    ]
    return Situation(user, turn)


def worth_of(now: Situation, move: AttackMove, defense: int) -> Worth:
    offense, user = move.offense, now.user
    ki, hp = offense.price(2 if offense.targeting == "multi" else 1)
    ki = now.price(ki)
    if offense.fatal:
        ki, hp = user.ki, user.hp
    user.effects = [Charge(offense.name, target=TARGET)] if offense.when else []
    [plan] = paid_plans(now, move, ANSWERS)
    [target] = plan.targets
    target.build = copy(target.build)  # no rank of Mobility gives every Defense
    target.build.defense = defense
    blow = Sights(plan.user, target).planned(plan)
    amounts: dict[bool, dict[int, float]] = {False: defaultdict(float), True: defaultdict(float)}
    for landing in blow.landings:
        throw = with_riders(plan.attack, landing.throws[0], landing.critical, UNTIRING, UNTIRING.hp)
        for damage, *_, chance in rows(plan.attack, throw, landing.critical, landing.dr, 0):
            amounts[landing.critical][damage] += landing.chance * chance
    result, crit = toll(UNTIRING, at_their_turn(UNTIRING, ()), blow), sum(amounts[True].values())
    return Worth(
        offense.slug,
        offense.name,
        offense.targeting,
        bool(offense.when),
        ki,
        hp,
        crit + sum(amounts[False].values()),
        crit,
        result.damage,
        result.damage / ki if ki else None,
        adjective(blow.status.name).title() if blow.status else "",
        result.status,
        dict(amounts[False]),
        dict(amounts[True]),
    )


def worths(sheet: Sheet, house: House, defense: int, dr: int) -> list[Worth]:
    """Every attack of the sheet that rolls damage dice."""
    now, found = practice_hall(sheet, house, defense, dr), []
    for move in now.user.build.damaging:
        with suppress(OutOfReach):
            found.append(worth_of(now, move, defense))
    return found
