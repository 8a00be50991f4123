"""Step 4: attacks land or miss."""

from msgspec import Struct

from dragonworld.rules.board import Sum, Term
from dragonworld.rules.dragon_world.attacks.stance import (
    Stance,
    after_dr,
    after_temp_hp,
    crits,
    hits,
    raw_terms,
    stance_against,
)
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter, Firing, total


class Hit(Struct):
    attack: Attack
    attacker: Fighter
    target: Fighter
    stance: Stance
    critical: bool
    raw: int = 0
    past_dr: int = 0
    lost: int = 0  # HP
    held_on: bool = False  # at 1 HP


def defense_sum(stance: Stance) -> Sum:
    return Sum("Defense", stance.defense, stance.defense_terms)


def resolve_incoming(scene: Scene, defender: Fighter) -> None:
    stances = [stance_against(defender, attack) for attack in defender.incoming]
    for stance in stances:
        if defender.standing:
            resolve(scene, defender.incoming.pop(0), defender, stance)


def after_hits(scene: Scene, defender: Fighter) -> None:
    for effect in tuple(defender.effects):
        if defender.standing:
            effect.hits_resolved(scene, defender)


def resolve(scene: Scene, attack: Attack, defender: Fighter, stance: Stance) -> None:
    """Resolve an attack that has been taken from its queue, on the defender's turn."""
    if hits(attack, stance):
        hit = land(scene, attack, defender, stance)
        if turn := scene.fight.turn:
            turn.struck[attack.by] = turn.struck.get(attack.by, 0) + hit.lost
        scene.settle(attack, defender)
        return
    attacker = scene.fight.body(attack.by)
    why = "a natural 1" if attack.d20 and attack.d20.value == 1 else f"{attack.roll} against {stance.defense}"
    text = f"{attacker.name}'s {attack.name} misses {defender.name} ({why})."
    scene.say("miss", text, attacker, defender, sums=(defense_sum(stance),))
    for rider in attack.riders:
        with scene.rolling_for(attacker):
            target = rider.retry(scene, attack, defender)
        if target:
            if target is defender:
                resolve(scene, attack, defender, stance)
            else:
                scene.queue(attack, target)
            return
    scene.settle(attack, False)


def land(scene: Scene, attack: Attack, target: Fighter, stance: Stance) -> Hit:
    """Each firing is a hit of its own, but riders come once (R133). Returns the sum of them."""
    whole = Hit(attack, scene.fight.body(attack.by), target, stance, crits(attack, stance))
    for firing in attack.firings or (None,):
        if target.standing:
            hit = Hit(attack, whole.attacker, target, stance, whole.critical)
            witnesses = target.influences  # some have their say even though the hit ends them
            if firing:
                wound(scene, hit, firing)
            else:
                text = f"{hit.attacker.name}'s {attack.name} catches {target.name}."
                scene.say("hit", text, hit.attacker, target, 0, (defense_sum(stance),), attack.technique)
            for effect in witnesses:
                effect.struck(scene, target, hit)
            whole.raw += hit.raw
            whole.past_dr += hit.past_dr
            whole.lost += hit.lost
    for rider in attack.riders:
        with scene.rolling_for(whole.attacker):
            rider.landed(scene, whole)
    return whole


def wound(scene: Scene, hit: Hit, firing: Firing) -> None:
    attack, target = hit.attack, hit.target
    terms = raw_terms(attack, firing, hit.critical, target.whole_hp, target.build.max_hp)
    hit.raw = max(0, total(terms))
    hit.past_dr = after_dr(attack, hit.raw, hit.stance.dr)
    damage, target.temp_hp = after_temp_hp(attack, hit.past_dr, target.temp_hp, hit.critical)
    if damage >= target.hp and not attack.clashed:
        hit.held_on = any(effect.holds_on(target, damage) for effect in target.effects)
    hit.lost = min(damage, target.hp) - hit.held_on
    report(scene, hit, terms, damage)
    scene.lose_hp(target, hit.lost, lethal=attack.lethal and not target.has_tag("immortal"))


def report(scene: Scene, hit: Hit, terms: tuple[Term, ...], damage: int) -> None:
    attack, target = hit.attack, hit.target
    stopped, soaked = hit.raw - hit.past_dr, hit.past_dr - damage
    lessened = []
    if stopped:
        sources = ", ".join(f"{term.value} {term.label}" for term in hit.stance.dr_terms)
        terms += (Term(f"DR ({sources})", -stopped),)
        lessened.append(f"DR stops {stopped}")
    if soaked:
        terms += (Term("Temp HP", -soaked),)
        lessened.append(f"Temp HP soaks {soaked}")
    verb = "crits" if hit.critical else "hits"
    aside = f" ({', '.join(lessened)})" if lessened else ""
    text = f"{hit.attacker.name}'s {attack.name} {verb} {target.name} for {damage}{aside}."
    sums = (Sum("Damage", damage, terms),)
    scene.say(
        "crit" if hit.critical else "hit",
        text,
        hit.attacker,
        target,
        hit.lost,
        sums if attack.counter else (defense_sum(hit.stance), *sums),
        attack.technique,
    )
