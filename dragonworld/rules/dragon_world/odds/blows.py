"""An attack on one defender, boiled down to the ways in which it can land. Nothing here changes the fight."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct, structs

from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.attacks.plan import Plan, against, outside_dice
from dragonworld.rules.dragon_world.attacks.roll import firing_dice
from dragonworld.rules.dragon_world.attacks.stance import Stance, crits, hits, roll_hits, stance_against
from dragonworld.rules.dragon_world.power import leagues
from dragonworld.rules.dragon_world.state import Attack, Fighter, total
from dragonworld.rules.dragon_world.statuses import Chance
from dragonworld.rules.dragon_world.techniques.custom import HOMING_BONUS, Homing
from dragonworld.rules.dragon_world.techniques.special import Seals
from dragonworld.rules.spread import at_least, best_d20, spread

Throw = tuple[tuple[Pool, ...], int]  # one firing's dice that are still to be rolled, and its flat damage
Properties = tuple[bool, ...]

# All that a stance can depend on, for one attacker.
properties: Callable[[Attack], Properties] = attrgetter(
    *[name for name, value in structs.asdict(Attack("", "", "")).items() if value is False]
)


class Landing(Struct, frozen=True, gc=False):
    chance: float
    critical: bool
    dr: int
    throws: tuple[Throw, ...]


class Status(Struct, frozen=True, gc=False):
    """What a hit that gets past DR may inflict. Attacks that share one can land it only once (R102)."""

    by: str
    technique: str
    name: str


class Blow(Struct, frozen=True):
    attack: Attack
    landings: tuple[Landing, ...]  # what their chances leave is a miss
    status: Status | None = None
    status_chance: float = 0
    seals: bool = False
    varies: bool = False  # a rider adds damage as it lands


@lru_cache(maxsize=4096)
def aim(
    d20s: int, bonus: tuple[Pool, ...], modifier: int, crits_on: int, defense: int, retried: bool
) -> tuple[float, float]:
    """The chances that a roll hits, and that it crits. A retry keeps its bonus dice (R107)."""
    hit = crit = 0.0
    crits_at_once = 1 - (1 - at_least(20, crits_on)) ** d20s
    for extra, weight in spread(bonus) if bonus else ((0, 1),):
        lands = best_d20(d20s, lambda face: roll_hits(face, modifier + extra, crits_on, defense))  # noqa: B023
        critical = crits_at_once
        if retried:
            again, critical_again = aim(1, (), modifier + extra + HOMING_BONUS, crits_on, defense, False)
            lands, critical = lands + (1 - lands) * again, critical + (1 - lands) * critical_again
        hit += weight * lands
        crit += weight * critical
    return hit, crit


def homing_of(attack: Attack) -> Homing | None:
    for rider in attack.riders:
        if isinstance(rider, Homing):
            return rider
    return None


def comes_back(attack: Attack, attacker: Fighter, target: Fighter) -> bool:
    homing = homing_of(attack)
    return homing is not None and homing.quarry(attacker, target) is target


def blow(attack: Attack, attacker: Fighter, target: Fighter, landings: tuple[Landing, ...]) -> Blow:
    status, chance, seals, varies = None, 0.0, False, False
    for rider in attack.riders:
        if isinstance(rider, Chance) and rider.possible(attacker, attack.technique, target):
            status = Status(attacker.entrant, attack.technique, rider.status)
            chance = 1 if attack.maximised else at_least(10, rider.needs)
        seals |= isinstance(rider, Seals)
        varies |= rider.adds_damage
    return Blow(attack, landings, status, chance, seals, varies)


def flat_of(pools: tuple[Pool, ...]) -> int:
    """What dice at their maximum come to."""
    flat = 0
    for pool in pools:
        if not pool.count:
            flat += pool.flat
    return flat


def either(
    chances: tuple[float, float], stance: Stance, plain: list[Throw], repeats: list[Throw]
) -> tuple[Landing, ...]:
    """A roll that is still to be made lands as a plain hit or as a crit."""
    hit, crit = chances
    if not crit or stance.softens_crits:
        return (Landing(hit, False, stance.dr, tuple(plain)),)
    doubled: tuple[Throw, ...] = ()
    for firing, (dice, flat) in enumerate(plain):
        more, extra = repeats[firing]
        doubled += ((dice + more, flat + extra),)
    return Landing(hit - crit, False, stance.dr, tuple(plain)), Landing(crit, True, stance.dr, doubled)


def planned_throws(plan: Plan, flat: int) -> tuple[list[Throw], list[Throw]]:
    """Each firing's damage, and what a crit adds to it."""
    outside = tuple([pool for _, pool in outside_dice(plan)]) if plan.outside_dice else ()
    plain, repeats = [], []
    for own in plan.firings:
        dice, again = firing_dice(plan, own)
        topped, topped_again = (flat_of(dice), flat_of(again)) if plan.attack.maximised else (0, 0)
        plain.append((dice + outside, flat + own[0].flat + topped))
        repeats.append((again, topped_again))
    return plain, repeats


class Sights:
    """One fighter's aim at another at one moment. Most of their attacks meet the same numbers."""

    def __init__(self, attacker: Fighter, target: Fighter) -> None:
        self.target, self.leagues = target, leagues(attacker, target)
        self.stances: dict[Properties, Stance] = {}
        self.matchups: dict[tuple[object, ...], tuple[int, int, int]] = {}

    def stance(self, attack: Attack) -> Stance:
        if (known := self.stances.get(key := properties(attack))) is None:
            known = self.stances[key] = stance_against(self.target, attack, self.leagues[1])
        return known

    def matchup(self, plan: Plan) -> tuple[int, int, int]:
        """What is added to the d20, the face that crits, and the flat damage."""
        key = (plan.crit_range, plan.plain, tuple(plan.to_hit), *plan.own_damage, *plan.extra_damage)
        if (known := self.matchups.get(key)) is None:
            found = against(plan, self.target, self.leagues)
            known = self.matchups[key] = total(found.to_hit), found.crits_on, total(found.damage)
        return known

    def planned(self, plan: Plan) -> Blow:
        """An attack that has been paid for but not rolled."""
        attack, target, chances = plan.attack, self.target, (1.0, 0.0)
        stance, (modifier, crits_on, flat) = self.stance(attack), self.matchup(plan)
        if plan.d20s:
            retried = bool(attack.riders) and comes_back(attack, plan.user, target)
            bonus = tuple([pool for _, pool in plan.bonus_dice]) if plan.bonus_dice else ()
            chances = aim(plan.d20s, bonus, modifier, crits_on, stance.defense, retried)
        return blow(attack, plan.user, target, either(chances, stance, *planned_throws(plan, flat)))


def waiting(attack: Attack, defender: Fighter, stance: Stance) -> Blow:
    """An attack that has been rolled. Only its riders are left to chance."""
    attacker, landings = defender.fight.body(attack.by), tuple[Landing, ...]()
    if hits(attack, stance):
        critical = crits(attack, stance)
        throws = [((), total(one.terms + one.crit if critical else one.terms)) for one in attack.firings]
        landings = (Landing(1, critical, stance.dr, tuple(throws)),)
    elif comes_back(attack, attacker, defender):
        chances = aim(1, (), total(attack.modifiers) + HOMING_BONUS, attack.crits_on, stance.defense, False)
        plain: list[Throw] = [((), total(one.terms)) for one in attack.firings]
        repeats = [
            ((), total(one.crit)) if one.crit else (one.repeats, flat_of(one.repeats))
            for one in attack.firings
        ]
        landings = either(chances, stance, plain, repeats)
    return blow(attack, attacker, defender, landings)
