"""How an attack meets a defender. Nothing here changes the fight, so forecasts and odds can ask freely."""

from msgspec import Struct

from dragonworld.rules.board import Term
from dragonworld.rules.dragon_world.power import league_over
from dragonworld.rules.dragon_world.sheet import BASE_DEFENSE
from dragonworld.rules.dragon_world.state import Attack, Fighter, Firing, total

PIERCED_DR = 4  # R106
BASE = Term("Base", BASE_DEFENSE)


class Stance(Struct, frozen=True, gc=False):
    """A defender's side of one attack, fixed for the whole of step 4 (R36)."""

    defense: int
    defense_terms: tuple[Term, ...]
    unmodified: int  # Defense without techniques and forms (R40)
    dr: int  # what counts against this attack, before any of it is pierced
    dr_terms: tuple[Term, ...]
    softens_crits: bool


def stance_against(defender: Fighter, attack: Attack, over: int | None = None) -> Stance:
    """`over` is the defender's League over the attacker, for those who have it already."""
    house, attacker = defender.fight.house, defender.fight.body(attack.by)
    if over is None:
        over = league_over(defender, attacker)
    defense, dr = [BASE], []
    if mobility := defender.build.defense - BASE_DEFENSE:
        defense.append(Term("Mobility", mobility))
    if bonus := over * house.league_defense:
        defense.append(Term("League", bonus))
    if (bonus := over * house.league_dr) and not attack.unstoppable:
        dr.append(Term("League", bonus))
    unmodified, softens_crits = total(defense), False
    for effect in defender.influences:
        if bonus := effect.defense(defender, attacker):
            if bonus < 0 or not attack.only_base_defense:  # penalties still apply (R132)
                defense.append(Term(effect.name, bonus))
            if effect.origin not in ("technique", "form"):
                unmodified += bonus
        if bonus := effect.reduction(defender, attack):
            beaten = attack.clashed and effect.origin == "technique"
            if not (beaten or attack.only_league_dr or attack.unstoppable):
                dr.append(Term(effect.name, bonus))
        softens_crits |= effect.softens_crits and not attack.clashed
    return Stance(total(defense), tuple(defense), unmodified, total(dr), tuple(dr), softens_crits)


def roll_hits(natural: int, modifier: int, crits_on: int, defense: int) -> bool:
    """A natural 1 misses and a crit hits, whatever the numbers (R38)."""
    return natural >= crits_on or (natural != 1 and natural + modifier >= defense)


def hits(attack: Attack, stance: Stance) -> bool:
    if attack.forced or attack.d20 is None:
        return True
    return roll_hits(attack.d20.value, total(attack.modifiers), attack.crits_on, stance.defense)


def crits(attack: Attack, stance: Stance) -> bool:
    return attack.critical and not stance.softens_crits


def raw_terms(attack: Attack, firing: Firing, critical: bool, hp: int, max_hp: int) -> tuple[Term, ...]:
    """One firing's damage as it lands on a target with this much HP."""
    terms = firing.terms + firing.crit if critical else firing.terms
    for rider in attack.riders:
        if rider.adds_damage and (extra := rider.extra_damage(hp, max_hp, critical)):
            terms += (Term(rider.name, extra),)
    return terms


def unpierced(attack: Attack, dr: int) -> int:
    return max(0, dr - PIERCED_DR if attack.piercing else dr)


def after_dr(attack: Attack, raw: int, dr: int) -> int:
    return max(0, raw - unpierced(attack, dr))


def after_temp_hp(attack: Attack, damage: int, temp_hp: int, critical: bool) -> tuple[int, int]:
    """The damage that reaches HP, and the Temp HP that is left (R34, R37, R106)."""
    if critical or attack.unstoppable or attack.clashed:
        return damage, temp_hp
    weight = 2 if attack.piercing else 1
    return max(0, (weight * damage - temp_hp) // weight), max(0, temp_hp - weight * damage)


def forecast(defender: Fighter, attacks: list[Attack]) -> list[tuple[Stance, int | None]]:
    """For each attack in turn, the HP that it will cost as things stand, or None if it will miss."""
    hp, temp_hp, results = defender.whole_hp, defender.temp_hp, []
    for attack in attacks:
        stance = stance_against(defender, attack)
        before, critical, lands = hp, crits(attack, stance), hits(attack, stance)
        for firing in attack.firings if lands else ():
            raw = total(raw_terms(attack, firing, critical, hp, defender.build.max_hp))
            damage, temp_hp = after_temp_hp(attack, after_dr(attack, raw, stance.dr), temp_hp, critical)
            hp -= damage
        results.append((stance, before - hp if lands else None))
    return results
