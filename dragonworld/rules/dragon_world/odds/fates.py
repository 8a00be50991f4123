"""Step 4 in advance: every state in which some blows can leave a defender, with its chance."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from dragonworld.rules.dragon_world.odds.blows import Blow, Landing, Status, Throw
from dragonworld.rules.dragon_world.odds.tables import Row, Table, riders_damage, rows
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.statuses import BLEEDING, WOUNDS
from dragonworld.rules.spread import Spread, spread

# HP, which is 0 for the fallen; Temp HP; what has been inflicted; whether the attack in hand got past DR.
Fate = tuple[int, int, frozenset[Status], bool]
Fates = dict[Fate, float]
HoldsOn = Callable[[int, int], bool]  # whether this much HP outlasts this much damage, with 1 left
Spend = Callable[[int], None]  # is told how many outcomes are next, and may raise `OutOfReach`

UNHARMED = frozenset[Status]()
ANY_BLEED = Status("", "", "bleed")


class Body(Struct, frozen=True, gc=False):
    """What matters of a defender besides their stance."""

    hp: int
    temp_hp: int
    max_hp: int
    copies_hp: int = 0
    bleeds: bool = False  # will lose HP to Bleed this turn, whatever lands
    has_bled: bool = False  # so no more can this turn (R114)


def body_of(fighter: Fighter, *, bleeds: bool, has_bled: bool = False) -> Body:
    copies_hp = fighter.whole_hp - fighter.hp
    return Body(fighter.hp, fighter.temp_hp, fighter.build.max_hp, copies_hp, bleeds, has_bled)


@cache
def bleeding() -> Spread:
    return tuple([(rolled + BLEEDING.flat, chance) for rolled, chance in spread((BLEEDING,))])


def with_riders(attack: Attack, throw: Throw, critical: bool, body: Body, hp: int) -> Throw:
    extra = riders_damage(attack, critical, hp + body.copies_hp, body.max_hp)
    return (throw[0], throw[1] + extra) if extra else throw


def suffer(
    before: Fates, rows_at: Callable[[int, int], list[Row]], holds_on: HoldsOn | None
) -> tuple[Fates, float]:
    """One firing, given its rows at each HP and Temp HP, and the damage to expect of it."""
    after: Fates = defaultdict(float)
    mean = 0.0
    for (hp, temp_hp, marks, through), weight in before.items():
        for damage, left, past_dr, chance in rows_at(hp, temp_hp):
            rest = hp - damage if damage < hp else 1 if holds_on and hp and holds_on(hp, damage) else 0
            after[rest, left, marks, through or past_dr] += (chance := chance * weight)
            mean += chance * damage
    return after, mean


def fire(
    before: Fates, blow: Blow, landing: Landing, throw: Throw, body: Body, holds_on: HoldsOn | None
) -> tuple[Fates, float]:
    attack, known = blow.attack, dict[tuple[int, int], list[Row]]()

    def rows_at(hp: int, temp_hp: int) -> list[Row]:
        thrown = with_riders(attack, throw, landing.critical, body, hp) if blow.varies else throw
        if (found := known.get(key := (thrown[1], temp_hp))) is None:
            found = known[key] = rows(attack, thrown, landing.critical, landing.dr, temp_hp)
        return found

    return suffer(before, rows_at, holds_on)


def breadth(blow: Blow) -> int:
    """How many rows its firings have."""
    return sum([len(spread(dice)) for landing in blow.landings for dice, _ in landing.throws])


def single_firing(blow: Blow) -> bool:
    """Whether each way that it can land is one firing, whose damage does not depend on the defender's HP."""
    return not blow.varies and all(len(landing.throws) == 1 for landing in blow.landings)


def merged(blow: Blow, temp_hp: int) -> list[Row]:
    """The rows of all the landings of a blow of a single firing, with those that do the same as one."""
    chances: dict[tuple[int, int, bool], float] = defaultdict(float)
    for landing in blow.landings:
        for damage, left, past_dr, chance in rows(
            blow.attack, landing.throws[0], landing.critical, landing.dr, temp_hp
        ):
            chances[damage, left, past_dr] += landing.chance * chance
    return [(*outcome, chance) for outcome, chance in chances.items()]


def strike(
    fates: Fates,
    blow: Blow,
    body: Body,
    holds_on: HoldsOn | None = None,
    spend: Spend = lambda outcomes: None,
) -> Fates:
    if not blow.landings:
        return fates
    if blow.attack.clashed:
        holds_on = None
    if single_firing(blow):
        temp_hps = {fate[1] for fate in fates}
        spend(3 * len(temp_hps) * breadth(blow))  # making a row costs about three times as much as using it
        by_temp_hp = {temp_hp: merged(blow, temp_hp) for temp_hp in temp_hps}
        spend(sum([len(by_temp_hp[fate[1]]) for fate in fates]))
        landed = [(1.0, suffer(fates, lambda hp, temp_hp: by_temp_hp[temp_hp], holds_on)[0])]
    else:
        spend(len(fates) * breadth(blow))
        landed = []
        for landing in blow.landings:
            struck = fates
            for throw in landing.throws:
                struck, _ = fire(struck, blow, landing, throw, body, holds_on)
            landed.append((landing.chance, struck))
    after: Fates = defaultdict(float)
    status, misses = blow.status, 1 - sum([landing.chance for landing in blow.landings])
    for chance, struck in landed:
        for (hp, temp_hp, marks, through), weight in struck.items():
            weight *= chance
            if status and through and hp:
                after[hp, temp_hp, marks | {status}, False] += weight * blow.status_chance
                weight *= 1 - blow.status_chance
            after[0 if blow.seals else hp, temp_hp, marks, False] += weight
    if misses > 1e-12:
        for fate, weight in fates.items():
            after[fate] += weight * misses
    return after


def telling(blows: tuple[Blow, ...], watched: Status | None = None) -> tuple[Blow, ...]:
    """Without the Statuses that change no figure, each of which would double the number of fates."""
    return tuple(
        [
            blow
            if blow.status in (None, watched)
            else replace(blow, status=ANY_BLEED if blow.status and blow.status.name == "bleed" else None)
            for blow in blows
        ]
    )


def bleeds(body: Body, marks: frozenset[Status]) -> bool:
    return not body.has_bled and (body.bleeds or any(mark.name == "bleed" for mark in marks))


def outlook(fates: Fates, body: Body) -> tuple[float, float]:
    """The HP to expect once Bleed has had its turn, and the chance of having any."""
    left = standing = 0.0
    for (hp, _, marks, _), weight in fates.items():
        for loss, chance in bleeding() if (marks or body.bleeds) and bleeds(body, marks) else ((0, 1),):
            if loss < hp:
                left += weight * chance * (hp - loss)
                standing += weight * chance
    return left, standing


def at_their_turn(body: Body, blows: tuple[Blow, ...], watched: Status | None = None) -> Fates:
    """A target who starts their turn, bleeding first if they do, and takes these blows."""
    fates: Fates = defaultdict(float)
    for loss, chance in bleeding() if body.has_bled else ((0, 1),):
        fates[max(0, body.hp - loss), body.temp_hp, UNHARMED, False] += chance
    for blow in blows and telling(blows, watched):
        fates = strike(fates, blow, body)
    return fates


class Toll(Struct, frozen=True, gc=False):
    damage: float
    status: float
    knock_out: float


def last_firing(
    outcomes: Table, hp: int, marks: frozenset[Status], past_dr: float, blow: Blow, body: Body
) -> tuple[float, float]:
    """The chances of the Status and of a knock-out, which a table gives since no firing comes after."""
    status, felled = blow.status, outcomes.at_least(hp)
    bleeding_too = bool(marks) and bleeds(body, marks)
    falls = sum([c * outcomes.at_least(hp - loss) for loss, c in bleeding()]) if bleeding_too else felled
    if not status or not hp or status in marks:
        return 0, falls
    if not bleeding_too and status.name == "bleed" and not body.has_bled:
        bled_out = sum([c * min(past_dr, outcomes.at_least(hp - loss)) for loss, c in bleeding()])
        falls += blow.status_chance * (bled_out - felled)
    # A wound can come with the blow that knocks out. The other Statuses need someone standing.
    return blow.status_chance * (past_dr if status.name in WOUNDS else past_dr - felled), falls


def toll(body: Body, fates: Fates, blow: Blow) -> Toll:
    """What one more blow does to a defender who has come to these fates."""
    attack, damage, status, knock_out, harmless = blow.attack, 0.0, 0.0, 0.0, 1.0
    for landing in blow.landings:
        chance, critical, throws = landing.chance, landing.critical, landing.throws
        if not throws:
            harmless -= chance * blow.seals
            knock_out += chance * blow.seals
            continue
        harmless -= chance
        struck = fates
        for throw in throws[:-1]:
            struck, mean = fire(struck, blow, landing, throw, body, None)
            damage += chance * mean
        for (hp, temp_hp, marks, through), weight in struck.items():
            throw = with_riders(attack, throws[-1], critical, body, hp) if blow.varies else throws[-1]
            outcomes, weight = Table(attack, throw, critical, landing.dr, temp_hp), weight * chance
            if marks or blow.status:
                afflicted, falls = last_firing(outcomes, hp, marks, through or outcomes.past_dr, blow, body)
                status += weight * afflicted
            else:
                falls = outcomes.at_least(hp)
            damage += weight * outcomes.mean
            knock_out += weight * falls
    if len(fates) > 1 or (body.hp, body.temp_hp, UNHARMED, False) not in fates:
        knock_out += harmless * (1 - outlook(fates, body)[1])
    return Toll(damage, status, knock_out)
