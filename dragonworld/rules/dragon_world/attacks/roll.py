"""From a plan to attacks that wait in their targets' queues (R23)."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import structs

from dragonworld.rules.board import Sum, Term
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.attacks.plan import Plan, against, crit_dice, outside_dice
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter, Firing

HAS_DICE = attrgetter("count")


def roll_d20(scene: Scene, count: int = 1) -> Term:
    faces = scene.dice.roll(count, 20, "attack", scene.roller)
    return Term("d20" if count == 1 else f"Best of {count}d20", max(faces), 20, faces)


def topped(pools: Iterable[Pool]) -> tuple[Pool, ...]:
    """Dice that all show their top face are only a flat amount."""
    return tuple([Pool(0, pool.sides, pool.count * pool.sides) for pool in pools])


def damage_dice(scene: Scene, pool: Pool, kind: str = "") -> Term:
    if pool.count:
        return scene.throw(pool, "damage", f"{kind}{pool.count}d{pool.sides}")
    return Term(f"{kind}{pool.flat // pool.sides}d{pool.sides} at the maximum", pool.flat)


def roll_crit(scene: Scene, firing: Firing) -> tuple[Term, ...]:
    return tuple([damage_dice(scene, pool, "Crit ") for pool in firing.repeats])


def firing_dice(plan: Plan, own: tuple[Pool, ...]) -> tuple[tuple[Pool, ...], tuple[Pool, ...]]:
    """A firing's own dice, and those that a crit adds."""
    dice, repeats = tuple(filter(HAS_DICE, own)), crit_dice(plan, own)
    if plan.attack.maximised:  # never the outside dice (R47)
        dice = topped(dice)
        repeats = dice + repeats[len(dice) :]
    return dice, repeats


def roll_firing(scene: Scene, plan: Plan, own: tuple[Pool, ...], critical: bool) -> Firing:
    """Own dice, then the crit set, then outside dice."""
    dice, repeats = firing_dice(plan, own)
    terms = [damage_dice(scene, pool) for pool in dice]
    firing = Firing((), repeats)
    if critical:
        firing.crit = roll_crit(scene, firing)
    if own[0].flat:
        terms.append(Term(plan.attack.name, own[0].flat))
    for label, pool in outside_dice(plan):
        terms.append(scene.throw(pool, "damage", label))
    firing.terms = tuple(terms)
    return firing


def roll_plan(scene: Scene, plan: Plan) -> list[Attack]:
    """One attack for each target, or one for the planet if there is none."""
    fight = scene.fight
    matchups = [against(plan, target) for target in plan.targets] or [against(plan, None)]
    d20 = roll_d20(scene, plan.d20s) if plan.d20s else None
    bonus = [scene.throw(pool, "bonus", label) for label, pool in plan.bonus_dice] if d20 else []
    critical = d20 is not None and any(d20.value >= matchup.crits_on for matchup in matchups)
    firings = [roll_firing(scene, plan, own, critical) for own in plan.firings]
    roll_id = fight.new_id()
    return [
        structs.replace(
            plan.attack,
            id=fight.new_id(),
            roll_id=roll_id,
            turn=fight.turns,
            d20=d20,
            modifiers=(*matchup.to_hit, *bonus) if d20 else (),
            crits_on=matchup.crits_on,
            firings=tuple([Firing((*f.terms, *matchup.damage), f.repeats, f.crit) for f in firings]),
        )
        for matchup in matchups
    ]


def reroll(scene: Scene, attacks: Sequence[Attack]) -> None:
    """Give the attacks of one roll a new d20, and add or drop crit dice to match (R41, R107)."""
    d20 = roll_d20(scene)
    for attack in attacks:
        attack.d20 = d20
    critical, first = any(attack.critical for attack in attacks), attacks[0]
    for index, firing in enumerate(first.firings):
        crit = (firing.crit or roll_crit(scene, firing)) if critical else ()
        for attack in attacks:
            attack.firings[index].crit = crit


def sums_of(attack: Attack) -> tuple[Sum, ...]:
    sums: tuple[Sum, ...] = ()
    if attack.d20:
        sums += (Sum("Attack Roll", attack.roll or 0, (attack.d20, *attack.modifiers)),)
    if attack.firings:
        sums += (Sum("Damage", attack.damage, attack.damage_terms),)
    return sums


def announce(scene: Scene, attack: Attack, target: Fighter | None, opening: str) -> None:
    sums = sums_of(attack)
    aim = "it cannot miss" if attack.d20 is None else f"{sums[0].total} to hit"
    damage = f", {sums[-1].total} damage" if attack.firings else ""
    if attack.critical:
        ending = ". A critical!"
    else:
        ending = ". A natural 1!" if attack.d20 and attack.d20.value == 1 else "."
    text = f"{opening} {target.name if target else 'the planet'}: {aim}{damage}{ending}"
    scene.say("attack", text, scene.fight.body(attack.by), target, sums=sums)


def launch(scene: Scene, plans: Sequence[Plan]) -> None:
    fight, user = scene.fight, plans[0].user
    for plan in plans:
        attacks = roll_plan(scene, plan)
        opening = f"{user.name} aims {plan.attack.name} at"
        if not plan.targets:
            fight.looming += attacks
            announce(scene, attacks[0], None, opening)
        for attack, target in zip(attacks, plan.targets, strict=False):
            scene.queue(attack, target)
            announce(scene, attack, target, opening)
        if fight.turn:
            fight.turn.last_roll = attacks[0].roll_id if plan.d20s else 0
        for effect in tuple(user.effects):
            effect.declared(scene, user, plan.targets)
