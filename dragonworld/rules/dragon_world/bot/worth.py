"""What things are worth to the bot, in HP. The rules give the numbers; the weights are its judgement."""

from math import exp

from dragonworld.rules.dragon_world.attacks.plan import Plan, against
from dragonworld.rules.dragon_world.attacks.stance import after_dr, stance_against
from dragonworld.rules.dragon_world.bot.options import mean
from dragonworld.rules.dragon_world.odds.blows import aim, comes_back, planned_throws
from dragonworld.rules.dragon_world.state import Fighter, total
from dragonworld.rules.dragon_world.statuses import Chance
from dragonworld.rules.spread import at_least

STATUSES = {"bleed": 20, "stunned": 25, "paralyzed": 50, "crippled": 3, "severed": 6}
MOST_DAMAGE = 1_000_000  # more is no different, and a League can make it too large for a float
OTHER_RIDER = 2
KNOCK_OUT = 40
REACTION = 30  # how much of a turn's damage a desperate Reaction may stop
KI = 0.9  # the last point of it, with turns still to come
KI_A_TURN = 45
OWN_HP = 1.3
DANGER = 100  # what the last points of HP are worth besides
LOW_HP = 50
DODGE = 1  # the Defense that a target's Reaction adds, on average


def blow(plan: Plan, target: Fighter) -> tuple[float, float]:
    """The chance that an attack hits, and what a hit is worth on average."""
    attack, matchup = plan.attack, against(plan, target)
    stance, hit, crit = stance_against(target, attack), 1.0, 0.0
    if plan.d20s:
        bonus = tuple([pool for _, pool in plan.bonus_dice])
        retried = bool(attack.riders) and comes_back(attack, plan.user, target)
        hit, crit = aim(
            plan.d20s, bonus, total(matchup.to_hit), matchup.crits_on, stance.defense + DODGE, retried
        )
    damage = 0.0
    for (dice, flat), (more, extra) in zip(*planned_throws(plan, total(matchup.damage)), strict=True):
        plain = round(mean(dice)) + flat
        damage += (hit - crit) * min(after_dr(attack, plain, stance.dr), MOST_DAMAGE)
        damage += crit * min(after_dr(attack, plain + round(mean(more)) + extra, stance.dr), MOST_DAMAGE)
    damage /= hit
    for rider in attack.riders if damage else ():
        if not isinstance(rider, Chance):
            damage += OTHER_RIDER
        elif rider.possible(plan.user, attack.technique, target):
            damage += STATUSES[rider.status] * (1 if attack.maximised else at_least(10, rider.needs))
    return hit, damage


def wounding(hp: int, damage: float) -> float:
    """Damage on its way to a fighter. Past their HP, it only makes the knock-out surer."""
    if damage <= hp - REACTION / 3:
        return damage
    return min(damage, hp) + KNOCK_OUT * min(1, (damage - hp + REACTION / 3) / (REACTION * 4 / 3))


def life(hp: int) -> float:
    return OWN_HP * hp + DANGER * (1 - exp(-hp / LOW_HP))


def ki_in_hand(ki: float, turns: float) -> float:
    """Each point is worth less than the one before, and less the fewer turns are left to spend it in."""
    need = KI_A_TURN * turns + 1
    return KI * need * (1 - exp(-ki / need)) if ki > 0 else KI * ki
