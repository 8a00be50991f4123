"""Step 3: what the incoming attacks will cost, after each way of meeting them."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct, structs

from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.plan import against
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Answers, Move
from dragonworld.rules.dragon_world.odds.attacks import short_of_retries
from dragonworld.rules.dragon_world.odds.blows import Blow, homing_of, planned_throws, waiting
from dragonworld.rules.dragon_world.odds.fates import UNHARMED, Fates, body_of, outlook, strike, telling
from dragonworld.rules.dragon_world.odds.rehearsal import Rehearsal
from dragonworld.rules.dragon_world.state import Fighter, total
from dragonworld.rules.dragon_world.statuses import BLED, Bleed
from dragonworld.rules.dragon_world.techniques.clash import Clash, overpower
from dragonworld.rules.spread import OutOfReach, spread, total_of

Numbers = tuple[int, ...]  # Temp HP, then the Defense and the DR against each attack

MOST_ON_A_BUTTON, MOST_IN_ALL = 25_000, 80_000
TO_MEET_AN_ATTACK = 100  # copying it and taking a stance against it cost about this many outcomes


class Effort:
    """The outcomes worked through for one prompt. Work is refused before it is done."""

    def __init__(self) -> None:
        self.on_button = self.in_all = 0

    def spend(self, outcomes: int) -> None:
        if self.on_button + outcomes > MOST_ON_A_BUTTON or self.in_all + outcomes > MOST_IN_ALL:
            raise OutOfReach
        self.on_button += outcomes
        self.in_all += outcomes

    def rehearse(self, now: Situation, move: Move, answers: Answers, pips: int = 0) -> Rehearsal:
        self.spend(TO_MEET_AN_ATTACK * len(now.user.incoming))
        return Rehearsal(now, move, answers, pips)


class Outlook(Struct, frozen=True, gc=False):
    """How step 4 will leave the defender."""

    hp: float
    standing: float
    exact: bool


class Position:
    """A copy of the defender as step 4 begins."""

    def __init__(self, user: Fighter, effort: Effort, *, spared: bool = False) -> None:
        self.user, self.attacks = user, user.incoming
        self.stances = [stance_against(user, attack) for attack in self.attacks]
        self.numbers: Numbers = (user.temp_hp, *[n for one in self.stances for n in (one.defense, one.dr)])
        self.shape = (user.hp, [(attack.id, attack.forced) for attack in self.attacks])
        self.exact = not short_of_retries(self.attacks, user)
        if spared:  # an attacker who falls to it cannot redirect
            self.exact &= not any(map(homing_of, self.attacks))
        self.effort = effort
        self.known: dict[tuple[int, int, int], Blow] = {}

    def blows(self, numbers: Numbers) -> tuple[Blow, ...]:
        blows = []
        for index, attack in enumerate(self.attacks):
            key = index, defense, dr = index, numbers[2 * index + 1], numbers[2 * index + 2]
            if key not in self.known:
                stance = structs.replace(self.stances[index], defense=defense, dr=dr)
                self.known[key] = waiting(attack, self.user, stance)
            blows.append(self.known[key])
        return tuple(blows)

    def outlook(self, blows: tuple[Blow, ...], temp_hps: dict[int, float]) -> Outlook:
        """Weighted by the chances of these amounts of Temp HP."""
        user, turn = self.user, self.user.fight.turn
        body = body_of(user, bleeds=bool(user.find(Bleed)), has_bled=bool(turn and BLED in turn.used))
        savers = [effect for effect in user.effects if type(effect).holds_on is not Effect.holds_on]

        def holds_on(hp: int, damage: int) -> bool:
            return any(effect.holds_on(structs.replace(user, hp=hp), damage) for effect in savers)

        fates: Fates = {(user.hp, temp_hp, UNHARMED, False): chance for temp_hp, chance in temp_hps.items()}
        for blow in telling(blows):
            fates = strike(fates, blow, body, holds_on if savers else None, self.effort.spend)
            # The fallen count for nothing.
            fates = {fate: chance for fate, chance in fates.items() if fate[0]}
        return Outlook(*outlook(fates, body), self.exact)

    def as_it_stands(self, chance: float = 1) -> Outlook:
        return self.outlook(self.blows(self.numbers), {self.user.temp_hp: chance})


def combined(parts: list[Outlook]) -> Outlook:
    hp, standing = sum([part.hp for part in parts]), sum([part.standing for part in parts])
    return Outlook(hp, standing, all(part.exact for part in parts))


def unanswered(now: Situation, effort: Effort) -> Outlook:
    return Position(now.user, effort).as_it_stands()


class Trial:
    """A move that is no attack, made by the engine itself with as few of its rolls as tell them all."""

    def __init__(self, now: Situation, move: Move, answers: Answers, effort: Effort) -> None:
        self.now, self.move, self.answers, self.effort = now, move, answers, effort
        self.pools: list[Pool] = []
        self.lowest = self.at(0)

    def at(self, pips: int) -> Position:
        use = self.effort.rehearse(self.now, self.move, self.answers, pips)
        self.move.perform(use)
        self.pools = use.loaded.pools
        return Position(use.user, self.effort, spared=use.spared)

    def between(
        self, least: int, low: Position, most: int, high: Position
    ) -> Iterator[tuple[Position, Numbers]]:
        """The rolls above `least`, up to `most`. A pip adds 1 to a number or nothing, so a stretch in which
        each number has gained all of its pips or none can be filled in."""
        span = most - least
        gains = [top - bottom for bottom, top in zip(low.numbers, high.numbers, strict=False)]
        if span == 1:
            yield high, high.numbers
        elif low.shape == high.shape and set(gains) <= {0, span}:
            for pips in range(1, span + 1):
                yield (
                    low,
                    tuple([n + pips if gain else n for n, gain in zip(low.numbers, gains, strict=True)]),
                )
        else:
            middle = self.at(half := least + span // 2)
            yield from self.between(least, low, half, middle)
            yield from self.between(half, middle, most, high)

    def rolls(self) -> list[tuple[Position, Numbers, float]]:
        pool, low = self.pools[0], self.lowest
        most = pool.count * (pool.sides - 1)
        by_pips = [(low, low.numbers), *self.between(0, low, most, self.at(most))]
        return [(*by_pips[rolled - pool.count], chance) for rolled, chance in spread((pool,))]

    def outlook(self) -> Outlook:
        if not self.pools:
            return self.lowest.as_it_stands()
        if len(self.pools) > 1:
            return self.with_a_roll_each()
        alike: dict[tuple[Position, Numbers], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for position, (temp_hp, *stances), chance in self.rolls():
            alike[position, (0, *stances)][temp_hp] += chance
        return combined(
            [at.outlook(at.blows(numbers), temp_hps) for (at, numbers), temp_hps in alike.items()]
        )

    def with_a_roll_each(self) -> Outlook:
        """Several rolls are one for each attack, as Repel's are."""
        low = self.lowest
        rolls = [(position.blows(numbers), chance) for position, numbers, chance in self.rolls()]
        blows = []
        for index, blow in enumerate(low.blows(low.numbers)):
            landings = [
                structs.replace(landing, chance=landing.chance * chance)
                for rolled, chance in rolls
                for landing in rolled[index].landings
            ]
            blows.append(structs.replace(blow, landings=tuple(landings)))
        exact = low.exact and not any(map(homing_of, low.attacks))  # what is repelled may fell the attacker
        return structs.replace(low.outlook(tuple(blows), {low.user.temp_hp: 1}), exact=exact)


def after_paying(now: Situation, move: AttackMove, answers: Answers, effort: Effort) -> Outlook:
    """An attack made in step 3 stops nothing, and some cost HP."""
    use = effort.rehearse(now, move, answers)
    move.pay(use)
    return Position(use.user, effort).as_it_stands()


def clash(
    now: Situation, move: AttackMove, way: Clash, answers: Answers, effort: Effort
) -> tuple[float, Outlook]:
    """The chance to win a Clash, and how step 4 goes after it."""
    use = effort.rehearse(now, move, answers)
    move.pay(use)
    [plan], theirs = move.plans(use.now, answers), way.chosen(use.now, answers)
    throws, _ = planned_throws(plan, total(against(plan, plan.targets[0]).damage))
    dice = total_of(tuple([*pools for pools, _ in throws]))
    needed = theirs.damage - sum([flat for _, flat in throws])
    holds = dice.tail(needed)[0] if theirs.damage else 1.0

    user, queue = use.user, use.user.incoming
    user.incoming = [attack for attack in queue if attack is not theirs]
    cancelled = Position(user, effort, spared=True).as_it_stands(holds)
    user.incoming = queue
    if theirs in use.fight.looming:
        use.queue(theirs, user)
    overpower(theirs)
    return dice.tail(needed + 1)[0], combined([cancelled, Position(user, effort).as_it_stands(1 - holds)])
