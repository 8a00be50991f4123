"""What an attack will do to each of its targets, if they do not react."""

from msgspec import Struct

from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Answers
from dragonworld.rules.dragon_world.odds.blows import Blow, Sights, Status, homing_of, waiting
from dragonworld.rules.dragon_world.odds.fates import Body, Fates, at_their_turn, body_of, toll
from dragonworld.rules.dragon_world.odds.rehearsal import Rehearsal
from dragonworld.rules.dragon_world.odds.tables import riders_damage
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.statuses import WOUNDS, Bleed
from dragonworld.rules.dragon_world.techniques.custom import HOMING_KI
from dragonworld.rules.dragon_world.techniques.defense import LastStand


class Prospect(Struct, frozen=True, gc=False):
    """One use of an attack against one target. Of several shots, it takes one to hit or to crit."""

    target: str
    hit: float
    crit: float
    damage: float | None  # after DR and Temp HP, with a miss as 0; None if it deals none
    status: str
    status_chance: float
    knock_out: float  # together with Bleed and the attacks that already wait
    exact: bool


def short_of_retries(attacks: list[Attack], target: Fighter) -> bool:
    """Whether Homing attacks compete for their one retry, or for the Ki that it takes."""
    fight = target.fight
    homing = [attack for attack in attacks if homing_of(attack)]
    if not homing:
        return False
    others = [one for one in fight.queued() if homing_of(one) and all(one is not own for own in homing)]
    for attack in homing:
        rivals = [one for one in (*homing, *others) if one.by == attack.by and one is not attack]
        if rivals and HOMING_KI <= fight.body(attack.by).ki < HOMING_KI * (1 + len(rivals)):
            return True
        if any(one.roll_id == attack.roll_id for one in rivals):
            return True
    return False


def order_matters(blows: tuple[Blow, ...], body: Body) -> bool:
    for blow in blows:
        attack = blow.attack
        if blow.status or riders_damage(attack, False, 1, 100) != riders_damage(attack, False, 100, 100):
            return True
    return bool(body.temp_hp)


class Target:
    """A fighter as their next turn will find them."""

    def __init__(self, fighter: Fighter, attacker: Fighter) -> None:
        fight, incoming = fighter.fight, fighter.incoming
        bled = Bleed in map(type, fighter.effects + fighter.upcoming)
        self.body = body_of(fighter, bleeds=False, has_bled=bled)
        self.sights = Sights(attacker, fighter)
        self.waiting = tuple([waiting(one, fighter, stance_against(fighter, one)) for one in incoming])
        # The odds take a new attack last, though it goes ahead of those by anyone later in the order (R35).
        self.overtakes = bool(incoming) and fight.place(fight.body(incoming[-1].by)) > fight.place(attacker)
        self.statuses = {blow.status for blow in self.waiting if blow.status}
        self.known: dict[Status | None, Fates] = {}

    def fates(self, watched: Status | None) -> Fates:
        """Once the waiting attacks have landed."""
        key = watched if watched and watched in self.statuses else None
        if key not in self.known:
            self.known[key] = at_their_turn(self.body, self.waiting, key)
        return self.known[key]


def starves_homing(attack: Attack, user: Fighter, ki: int) -> bool:
    """Whether paying this much Ki may leave too little to redirect this attack, or one that waits."""
    retries = 1 if attack.riders and homing_of(attack) else 0
    for fighter in user.fight.fighters:
        for other in fighter.incoming:
            retries += bool(homing_of(other))
    return user.ki - ki < HOMING_KI * retries


def paid_plans(now: Situation, move: AttackMove, answers: Answers) -> list[Plan]:
    """Paying changes some attacks: lost HP wakes the D perk, and Ki feeds Homing and a sacrifice."""
    user, plans = now.user, move.plans(now, answers)
    ki, hp = move.price(now, move.size(answers))
    if (
        (hp and any(type(effect).hurt is not Effect.hurt for effect in user.influences))
        or (ki and starves_homing(plans[0].attack, user, ki))
        or ("with" in answers and move.chosen_boosts(answers))
    ):
        use = Rehearsal(now, move, answers)
        move.pay(use)
        return move.plans(use.now, answers)
    return plans


class Forecaster:
    """The attacks of one fighter at one moment, which share what is known of their targets."""

    def __init__(self, now: Situation) -> None:
        self.now = now
        self.targets: dict[str, Target] = {}
        # League is taken when an attack lands, by when such an effect is gone.
        self.steady = not any(e.turns == 1 and (e.form() or e.power()) for e in now.user.effects)

    def prospects(self, move: AttackMove, answers: Answers) -> list[Prospect]:
        plans, user = paid_plans(self.now, move, answers), self.now.user
        # Death mends limbs, which can move the League that the attack lands at.
        exact = self.steady and not (move.offense.perilous and (user.crippled or user.severed))
        if len(plans) == 1 and len(plans[0].targets) == 1:
            return [self.prospect(plans[0].targets[0], plans, exact)]
        targets = {target.id: target for plan in plans for target in plan.targets}.values()
        return [self.prospect(one, [plan for plan in plans if one in plan.targets], exact) for one in targets]

    def prospect(self, fighter: Fighter, plans: list[Plan], exact: bool) -> Prospect:
        plan = plans[0]
        if fighter.fight is not self.now.fight:  # a copy in which it has been paid for
            target = Target(fighter, plan.user)
        elif fighter.id in self.targets:
            target = self.targets[fighter.id]
        else:
            target = self.targets[fighter.id] = Target(fighter, plan.user)
        body, blows, misses, no_crit, damage = target.body, target.waiting, 1.0, 1.0, 0.0
        for shot in plans:
            blow = target.sights.planned(shot)
            fates = target.fates(blow.status) if shot is plan else at_their_turn(body, blows, blow.status)
            last, landings = toll(body, fates, blow), blow.landings
            blows, damage = (*blows, blow), damage + last.damage
            crit = landings[1].chance if len(landings) > 1 else 0
            misses, no_crit = misses * (1 - landings[0].chance - crit), no_crit * (1 - crit)
        status = blow.status
        if fighter.incoming:
            exact &= not (target.overtakes and order_matters(blows, body))
            if status and status.name in WOUNDS:
                exact &= not any(other.name in WOUNDS for other in target.statuses - {status})
            exact &= not short_of_retries(fighter.incoming, fighter)
        if plan.attack.riders and homing_of(plan.attack):
            exact &= len(plan.targets) == 1 and not short_of_retries([plan.attack], fighter)
            stand = plan.user.find(LastStand)
            exact &= not stand or stand.spent is None  # or they will have fallen before it can miss
        return Prospect(
            fighter.id,
            1 - misses,
            1 - no_crit,
            damage if plan.firings else None,
            status.name if status else "",
            last.status,
            last.knock_out,
            exact,
        )
