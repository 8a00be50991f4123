"""The same odds from icepool, by the book's rules written out a second time."""

from dataclasses import dataclass
from fractions import Fraction

import icepool

from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.plan import against
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.gate import named_moves, situation
from dragonworld.rules.dragon_world.odds.attacks import paid_plans
from dragonworld.rules.dragon_world.odds.buttons import answers_to
from dragonworld.rules.dragon_world.state import ACT, total
from dragonworld.rules.dragon_world.statuses import Bleed, Chance, adjective
from dragonworld.rules.dragon_world.techniques.custom import Homing

MISS, HIT, CRIT = range(3)


@dataclass
class Shot:
    """An attack's numbers, as a person would read them off the sheets."""

    d20s: int
    bonus: list
    modifier: int
    crits_on: int
    defense: int
    homing: bool
    dice: list
    crit_dice: list
    flat: int
    crit_flat: int
    dr: int
    hp: int
    status: str
    needs: int


def shot_of(plan):
    [target], [own], attack = plan.targets, plan.firings, plan.attack
    matchup, stance = against(plan, target), stance_against(target, attack)
    outside = [pool for _, pool in plan.outside_dice]
    plain, critical = (
        sum(rider.extra_damage(target.whole_hp, target.build.max_hp, crit) for rider in attack.riders)
        for crit in (False, True)
    )
    chances = [one for one in attack.riders if isinstance(one, Chance)]
    chance = next((one for one in chances if one.possible(plan.user, attack.technique, target)), Chance())
    return Shot(
        plan.d20s,
        [pool for _, pool in plan.bonus_dice],
        total(matchup.to_hit),
        matchup.crits_on,
        stance.defense,
        any(isinstance(rider, Homing) for rider in attack.riders) and plan.user.ki >= 5,
        [*own, *outside],
        [*own, *outside] if plan.user.fight.house.crits_repeat_outside_dice else [*own],
        own[0].flat + total(matchup.damage) + plain,
        critical - plain,
        max(0, stance.dr - 4 * attack.piercing),
        target.hp,
        chance.status,
        chance.needs,
    )


def shots_of(state, prompt):
    """By key, the damaging attacks on offer in a duel, if nothing else is about to hurt the target."""
    now, shots = situation(state, state.turn), {}
    if state.turn.step != ACT or len(state.fighters) != 2:
        return {}
    [target] = now.enemies
    if target.incoming or any(isinstance(effect, Bleed) for effect in (*target.effects, *target.upcoming)):
        return {}
    for option in prompt.options:
        [answers] = answers_to(option)
        if isinstance(move := named_moves(now, option.move, answers)[0], AttackMove):
            [plan] = paid_plans(now, move, answers)
            if plan.firings and plan.targets:
                shots[option.key] = shot_of(plan)
    return shots


def worked_out(shot, d=icepool.d):
    """Each figure by its label. `d` makes a die."""

    def rolled(pools):
        first, *rest = [pool.count @ d(pool.sides) for pool in pools if pool.count] or [icepool.Die([0])]
        return sum(rest, first)

    def outcome(natural, bonus, retries):
        if natural >= shot.crits_on:
            return CRIT
        if natural > 1 and natural + bonus + shot.modifier >= shot.defense:
            return HIT
        return d(20).map(lambda again: outcome(again, bonus + 2, False)) if retries else MISS

    roll = icepool.Die([HIT])
    if shot.d20s:
        d20 = d(20) if shot.d20s == 1 else d(20).highest(shot.d20s)
        roll = icepool.map(
            lambda natural, bonus: outcome(natural, bonus, shot.homing), d20, rolled(shot.bonus)
        )
    hit = rolled(shot.dice) + (shot.flat - shot.dr)
    crit = hit + rolled(shot.crit_dice) + shot.crit_flat
    damage = roll.map({MISS: 0, HIT: hit, CRIT: crit}).clip(0, None)
    figures = {
        "hit": 1 - roll.probability(MISS),
        "crit": roll.probability(CRIT),
        "damage": damage.mean(),
        "KO": damage.probability(">=", shot.hp),
    }
    if shot.status:
        chance, hurt = Fraction(11 - shot.needs, 10), damage.probability(">", 0)
        standing = hurt - figures["KO"]
        figures[adjective(shot.status).title()] = chance * (
            hurt if shot.status in ("crippled", "severed") else standing
        )
        if shot.status == "bleed":
            bled = damage.map(lambda lost: 2 @ d(8) + (lost + 1) if lost else 0).probability(">=", shot.hp)
            figures["KO"] += chance * (bled - figures["KO"])
    return figures


def agree(figures, theirs):
    ours = {figure.label: figure.value for figure in figures}
    return ours.keys() == theirs.keys() and all(abs(ours[name] - theirs[name]) < 1e-8 for name in ours)
