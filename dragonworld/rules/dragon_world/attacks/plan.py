"""An attack before any die is thrown. Nothing here changes the fight, so odds and bots can ask freely."""

from msgspec import Struct

from dragonworld.rules.board import Term
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.effects import Rider
from dragonworld.rules.dragon_world.power import leagues
from dragonworld.rules.dragon_world.state import Attack, Fighter

WIDEST_CRIT = 17  # R15


class Plan:
    """One Attack Roll, shared by its targets (R99). Techniques, effects and boosts add to it."""

    def __init__(self, user: Fighter, targets: list[Fighter], attack: Attack, dice: tuple[Pool, ...]) -> None:
        self.user, self.targets = user, targets
        self.attack = attack  # its properties and riders, copied for each target

        self.d20s = 1  # the best one counts; none is an automatic hit
        self.to_hit: list[Term] = []
        self.bonus_dice: list[tuple[str, Pool]] = []
        self.crit_range = 0

        self.firings = [dice] if dice else []  # each hit's own dice, which a crit repeats (R37)
        self.outside_dice: list[tuple[str, Pool]] = []
        self.own_damage: list[Term] = []
        self.extra_damage: list[Term] = []

        self.first = True  # of the rolls that one use makes (R167)
        self.plain = False  # gets no damage from outside the technique (R167)

    def add_own_dice(self, count: int, flat: int = 0) -> None:
        self.firings = [
            (Pool(main.count + count, main.sides, main.flat + flat), *rest) for main, *rest in self.firings
        ]

    def add_outside_dice(self, label: str, count: int) -> None:
        """Dice of the attack's main size, if it has any (R50)."""
        if self.firings and self.firings[0][0].count:
            self.outside_dice.append((label, Pool(count, self.firings[0][0].sides)))

    def add_damage(self, label: str, amount: int) -> None:
        """Flat damage from outside the technique. Amounts under one label make one term."""
        amount += sum(term.value for term in self.extra_damage if term.label == label)
        self.extra_damage = [
            *(term for term in self.extra_damage if term.label != label),
            Term(label, amount),
        ]

    def add_rider(self, rider: Rider) -> None:
        if rider not in self.attack.riders:
            self.attack.riders += (rider,)


class Matchup(Struct, frozen=True, gc=False):
    """The part of a plan that differs by target."""

    to_hit: list[Term]  # all but the dice
    crits_on: int
    damage: list[Term]  # flat, on each firing, besides that of its own dice


def attack_terms(user: Fighter, target: Fighter | None, over: int) -> list[Term]:
    """All that a fighter adds to a d20 against a target whom they are `over` Leagues above."""
    terms = [Term("Combat", user.build.attack)] if user.build.attack else []
    if bonus := over * user.fight.house.league_attack:
        terms.append(Term("League", bonus))
    for effect in user.influences:
        if bonus := effect.attack(user, target):
            terms.append(Term(effect.name, bonus))
    for other in user.fight.fighters:
        if other.build.auras and other.side == user.side and other.of != user.of and other.standing:
            terms += [
                term for aura in other.build.auras if (term := Term(aura.name, aura.attack)) not in terms
            ]
    return terms


def against(plan: Plan, target: Fighter | None, known: tuple[int, int] | None = None) -> Matchup:
    """League, Flight and the crit range are worked out for each target. None is the planet.

    `known` is the two fighters' `leagues`, for those who have them already.
    """
    over, under = known or (leagues(plan.user, target) if target else (0, 0))
    damage = list(plan.own_damage)
    if not plan.plain:
        damage += plan.extra_damage
        if bonus := over * plan.user.fight.house.league_damage:
            damage.append(Term("League", bonus))
    crits_on = max(WIDEST_CRIT, 20 - under // 2 - plan.crit_range)
    return Matchup(attack_terms(plan.user, target, over) + plan.to_hit, crits_on, damage)


def outside_dice(plan: Plan) -> list[tuple[str, Pool]]:
    return [] if plan.plain else plan.outside_dice


def crit_dice(plan: Plan, own: tuple[Pool, ...]) -> tuple[Pool, ...]:
    """The dice that a crit adds to a firing (R37)."""
    if plan.outside_dice and plan.user.fight.house.crits_repeat_outside_dice:
        own += tuple(pool for _, pool in outside_dice(plan))
    dice: tuple[Pool, ...] = ()
    for pool in own:
        if pool.count:
            dice += (Pool(pool.count, pool.sides),)
    return dice
