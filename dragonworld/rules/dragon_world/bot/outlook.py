"""How well a fighter stands: HP, Ki, the attacks left this turn, and what the next turns promise."""

from dragonworld.rules.dragon_world.actions import EXTRA, FREE_ATTACK, NO_ACTION, STANDARD, Situation
from dragonworld.rules.dragon_world.attacks.offense import finisher_bar
from dragonworld.rules.dragon_world.attacks.stance import forecast
from dragonworld.rules.dragon_world.bot import worth
from dragonworld.rules.dragon_world.bot.volleys import NO_SHOT, Volley, Volleys, armoury, in_force, pace, shot
from dragonworld.rules.dragon_world.state import ACT, Fighter
from dragonworld.rules.dragon_world.techniques.charges import Charge
from dragonworld.rules.dragon_world.techniques.defense import LastStand

FURTHEST = 4  # turns that the bot looks ahead
WATCHED = 2  # enemies whose attacks it weighs
LATER = 0.8  # what damage on a later turn is worth
KEPT_CHARGE = 0.7  # the chance that one lasts until it is fired
COPY = 0.7  # of a whole turn, since copies are short of Ki and soon struck down
EXTRA_ACTION = 4
LAST_USE = 8  # what it is worth to keep a once-a-battle move for a better moment
NARROWLY = 10  # HP
DEFEAT = -worth.MOST_DAMAGE
SURELY_FALLING = 1_000  # puts a target after all the others


def waiting_damage(fighter: Fighter) -> int:
    costs = [cost or 0 for _, cost in forecast(fighter, fighter.incoming)] if fighter.incoming else ()
    return min(sum(costs), worth.MOST_DAMAGE)


class Judge:
    """Scores the positions that one decision could lead to. Only differences between scores mean anything."""

    def __init__(self, now: Situation) -> None:
        user, standing = now.user, now.fight.standing
        self.volleys = Volleys()
        self.queues: dict[tuple[object, ...], int] = {}
        self.waiting = {fighter.id: self.waiting_for(fighter) for fighter in standing}
        left = {fighter.id: fighter.hp - self.waiting[fighter.id] for fighter in standing}
        ours = [max(0, left[one.id]) for one in standing if one.side == user.side]
        theirs = [max(0, left[one.id]) for one in now.enemies]
        self.pace = pace(user.build)  # it takes the others to be about as dangerous as itself
        winning = sum(theirs) / (self.pace * len(ours)) - max(0, now.standard) / 3
        losing = sum(ours) / (self.pace * max(1, len(theirs)))
        self.turns = max(0.2, min(winning, losing, FURTHEST))  # that are likely to follow this one
        self.reserve = LAST_USE * min(1, self.turns / 2)
        # Whoever is nearest to falling comes first, unless what waits for them will surely do it.
        self.ranks = {id: hp if hp > -worth.REACTION / 2 else SURELY_FALLING - hp for id, hp in left.items()}
        self.watched = sorted([one.id for one in now.enemies or [user]], key=self.ranks.__getitem__)[:WATCHED]
        self.quarry = self.watched[0]
        # How much of each one's attacks to expect, as they stand for all the enemies and allies draw some.
        self.share = len(now.enemies) / len(self.watched) / (1 + len(now.allies))
        self.doomed = (stand := user.find(LastStand)) is not None and stand.spent is not None
        self.in_danger = self.doomed or user.hp < self.pace * len(theirs) + NARROWLY  # of not acting again

    def waiting_for(self, fighter: Fighter) -> int:
        """Few moves touch what waits for someone else."""
        if not fighter.incoming:
            return 0
        key = (fighter.id, *[(attack.id, attack.d20) for attack in fighter.incoming])
        if key not in self.queues:
            self.queues[key] = waiting_damage(fighter)
        return self.queues[key]

    def harm(self, target: Fighter, hit: float, damage: float, before: float | None = None) -> float:
        """What an attack does to a fighter, after the damage that is already on its way."""
        before = self.waiting[target.id] if before is None else before
        return hit * (worth.wounding(target.hp, before + damage) - worth.wounding(target.hp, before))

    def spending(self, user: Fighter, ki: int) -> float:
        return worth.ki_in_hand(user.ki, self.turns) - worth.ki_in_hand(user.ki - ki, self.turns)

    def score(self, now: Situation, *, braced: bool = False) -> float:
        """`braced`: a Reaction has just been made, whose brief effects do nothing for an attack."""
        user, quarry = now.user, now.fight.body(self.quarry)
        if not user.standing:
            return 3 * DEFEAT
        hp, ki = user.hp - waiting_damage(user), float(user.ki)
        copies = [body for body in user.bodies if body is not user] if user.character.split else []
        if hp <= 0:
            return DEFEAT + hp / 10
        score = worth.life(hp + sum([max(0, body.hp - self.waiting_for(body)) for body in copies]))
        score += self.others(now)
        ki += sum([body.ki for body in copies])
        if not (quarry.standing and now.enemies):
            return score + worth.ki_in_hand(ki, self.turns) + self.pace * (1 + self.turns)
        for effect in user.effects:
            if upkeep := effect.upkeep():
                turns = min(self.turns, effect.turns or FURTHEST)
                ki -= upkeep.ki * turns
                score -= (upkeep.action is not NO_ACTION) * EXTRA_ACTION * turns
        if now.turn.step != ACT and not EXTRA.bar(now):
            score += EXTRA_ACTION
        volley = self.volleys.of(user, in_force(user, 1) if braced else user.effects, quarry, quarry.effects)
        later = self.later(now, quarry, 1 + COPY * len(copies)) + self.stored(now, quarry)
        for body in copies:
            if body.first_round <= now.fight.round and now.fight.place(body) > now.fight.place(user):
                score += COPY * volley.usual
        return score + self.this_turn(now, volley, quarry, ki) + LATER * later

    def others(self, now: Situation) -> float:
        user, score = now.user, 0.0
        for other in now.fight.fighters:
            if other.of != user.of and other.standing:
                life = other.hp + worth.KNOCK_OUT - worth.wounding(other.hp, self.waiting_for(other))
                score += life if other.side == user.side else -life
        return score

    def this_turn(self, now: Situation, volley: Volley, quarry: Fighter, ki: float) -> float:
        """The best use of the attacks that are left, and the Ki that they leave."""
        damage = 0.0 if FREE_ATTACK.bar(now) else volley.basic.worth
        finisher = NO_SHOT if finisher_bar(now) else volley.finisher
        in_hand, kept = now.user.ki, worth.ki_in_hand(ki, self.turns)
        for _ in range(0 if STANDARD.bar(now) else now.standard):
            best = volley.basic
            for one in (finisher, volley.staple):
                if one.worth > 0 and one.ki <= in_hand:
                    left = worth.ki_in_hand(ki - one.ki, self.turns)
                    if one.worth + left > best.worth + kept:
                        best, kept = one, left
            damage, ki, in_hand = damage + best.worth, ki - best.ki, in_hand - best.ki
            if best is finisher:
                finisher = NO_SHOT
        waiting = self.waiting_for(quarry)
        return kept + worth.wounding(quarry.hp, waiting + damage) - worth.wounding(quarry.hp, waiting)

    def later(self, now: Situation, quarry: Fighter, bodies: float) -> float:
        """What the fighter will deal in the turns to come, less what they will take."""
        user, score = now.user, 0.0
        for ahead, weight in ((1, min(1, self.turns)), (2, self.turns - 1)):
            if weight > 0:
                mine = in_force(user, ahead)
                for enemy in filter(lambda one: one.standing, map(now.fight.body, self.watched)):
                    theirs = in_force(enemy, ahead)
                    score -= weight * self.share * self.volleys.of(enemy, theirs, user, mine).usual
                    if enemy is quarry:
                        score += weight * bodies * self.volleys.of(user, mine, enemy, theirs).usual
        return score

    def stored(self, now: Situation, quarry: Fighter) -> float:
        """What a charge promises, over the attack that firing it will displace."""
        user = now.user
        if user.effects and (charge := user.find(Charge)):
            for move in armoury(user.build):
                if move.when and move.offense.name == charge.name:
                    usual = self.volleys.of(user, in_force(user, 1), quarry, quarry.effects).staple
                    return KEPT_CHARGE * min(1, self.turns) * (shot(now, move, quarry).worth - usual.worth)
        return 0
