"""What a viewer sees of a fight. Unused techniques, belongings and a suppressed Power Level stay hidden."""

from collections.abc import Callable

from msgspec import structs

from dragonworld.rules.board import Badge, Bar, Board, Card, Stat, Sum, Term, Threat, Viewer
from dragonworld.rules.dragon_world.attacks.resolve import defense_sum
from dragonworld.rules.dragon_world.attacks.roll import sums_of
from dragonworld.rules.dragon_world.attacks.stance import BASE, Stance, crits, forecast
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.house import House
from dragonworld.rules.dragon_world.power import (
    base_power,
    current_power,
    forms_of,
    league,
    percent_terms,
    transformation,
    true_power,
)
from dragonworld.rules.dragon_world.state import ACT, REACT, START, Attack, Fight, Fighter, total
from dragonworld.rules.dragon_world.statuses import WOUNDS, limb_name

STEPS = ("Start", "Incoming", "React", "Resolve", "Act")
STEP_SHOWN = {START: 0, REACT: 2, ACT: 4}


def board(fight: Fight, viewer: Viewer) -> Board:
    listed = fight.listed
    powers = {fighter.id: current_power(fighter) for fighter in listed}
    cards = tuple([card(fighter, powers, viewer) for fighter in listed])
    turn = fight.turn
    return Board(cards, fight.round, turn.by if turn else None, STEPS, STEP_SHOWN[turn.step] if turn else 0)


def card(fighter: Fighter, powers: dict[str, int], viewer: Viewer) -> Card:
    build, entrants = fighter.build, fighter.character.entrants
    insider = viewer.gm or not viewer.entrants.isdisjoint(entrants)
    bars: tuple[Bar, ...] = (
        Bar("HP", fighter.hp, build.max_hp, "life"),
        Bar("Ki", fighter.ki, max(fighter.ki, build.max_ki), "energy"),
    )
    if fighter.temp_hp:
        bars += (Bar("Temp HP", fighter.temp_hp, max(fighter.temp_hp, build.max_hp), "shield"),)
    power = Stat("Power Level", f"{powers[fighter.id]:,}", note=power_note(fighter) if insider else "")
    assert fighter.condition != "fused"
    return Card(
        fighter.id,
        fighter.name,
        fighter.side,
        entrants,
        fighter.condition,
        bars,
        (power, *combat_stats(fighter, insider)),
        leagues(fighter, powers) if fighter.standing else (),
        badges(fighter, insider),
        threats(fighter) if fighter.incoming else (),
    )


def power_note(fighter: Fighter) -> str:
    parts = [f"{fighter.character.power_level:,}"]
    if fighter.build.base_multiplier != 1:
        parts.append(f"× {fighter.build.base_multiplier} gear = {base_power(fighter):,} Base")
    if forms := forms_of(fighter):
        parts.append(f"× {transformation(forms)} ({', '.join(form.title for form in forms)})")
    if terms := percent_terms(fighter):
        parts.append(f"× {100 + total(terms)}% ({', '.join(f'{t.value:+}% {t.label}' for t in terms)})")
    if fighter.character.split:
        parts.append("× 1/2 as one of several bodies")
    if fighter.suppressed is not None:
        parts.append(f"= {true_power(fighter):,}, suppressed" if parts[1:] else "suppressed")
    return " ".join(parts) if parts[1:] else ""


def combat_stats(fighter: Fighter, insider: bool) -> list[Stat]:
    """Against nobody in particular: League and the like show with each attack."""
    effects = fighter.influences
    if insider:
        effects = tuple([*effect.parts() for effect in effects])

    def stat(label: str, own: list[Term], term: Callable[[Effect], int]) -> Stat:
        terms = [one for one in own if one.value]
        terms += [Term(effect.name, value) for effect in effects if (value := term(effect))]
        return Stat(label, str(total(terms)), tuple(terms))

    mobility = Term("Mobility", fighter.build.defense - BASE.value)
    stats = [
        stat("Attack", [Term("Combat", fighter.build.attack)], lambda effect: effect.attack(fighter, None)),
        stat("Defense", [BASE, mobility], lambda effect: effect.defense(fighter, None)),
    ]
    dr = stat("DR", [], lambda effect: effect.reduction(fighter, None))
    return [*stats, dr] if dr.terms else stats


def league_bonuses(house: House, over: int) -> str:
    return (
        f"+{over * house.league_attack:,} Attack, +{over * house.league_defense:,} Defense, "
        f"+{over * house.league_dr:,} DR and +{over * house.league_damage:,} damage"
    )


def leagues(fighter: Fighter, powers: dict[str, int]) -> tuple[Stat, ...]:
    house, mine, stats = fighter.fight.house, powers[fighter.id], []
    for other in fighter.fight.fighters:
        if other.side != fighter.side and other.condition == "fighting":
            over, under, note = league(mine, powers[other.id]), league(powers[other.id], mine), ""
            if over:
                note = league_bonuses(house, over)
            elif under:
                note = f"{other.name} is League {under:,} above, with {league_bonuses(house, under)}"
            value = f"League 0 (theirs {under:,})" if under else f"League {over:,}"
            stats.append(Stat(other.name, value, note=note))
    return tuple(stats)


def badges(fighter: Fighter, insider: bool) -> tuple[Badge, ...]:
    shown = [Badge(form.title, "good") for form in fighter.character.sheet.forms if form.permanent]
    shown += [badge for effect in fighter.effects if (badge := effect.badge(fighter))]
    for effect in fighter.upcoming:
        if badge := effect.badge(fighter):
            shown.append(structs.replace(badge, label=f"Next turn: {badge.label}"))
    for wound in WOUNDS:
        shown += [Badge(f"{wound.title()} {limb_name(limb)}", "bad") for limb in getattr(fighter, wound)]
    if fighter.character.carried:
        shown.append(Badge("Carried to safety"))
    if insider and fighter.suppressed is not None:
        shown.append(Badge("Suppressed (only you see this)"))
    return tuple(shown)


def threats(fighter: Fighter) -> tuple[Threat, ...]:
    results = forecast(fighter, fighter.incoming)
    return tuple(
        [threat(fighter, attack, *result) for attack, result in zip(fighter.incoming, results, strict=True)]
    )


def threat(fighter: Fighter, attack: Attack, stance: Stance, cost: int | None) -> Threat:
    if attack.forced or attack.d20 is None:
        roll = "Certain"
    elif attack.d20.value == 1 or attack.critical:
        roll = f"Natural {attack.d20.value}"
    else:
        roll = f"{attack.roll} against Defense {stance.defense}"
    verdict = "misses" if cost is None else "crits" if crits(attack, stance) else "hits"
    amount = f" for {cost}" if cost is not None and attack.firings else ""
    sums = (*sums_of(attack), defense_sum(stance))
    if stance.dr:
        sums += (Sum("DR", stance.dr, stance.dr_terms),)
    label = f"{fighter.fight.body(attack.by).name}'s {attack.name}"
    return Threat(label, f"{roll}: {verdict}{amount}", cost is not None, sums)
