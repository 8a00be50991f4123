"""When a Grapple pays: against a stronger opponent whom allies with plain attacks outnumber."""

from dragonworld.rules.dragon_world.actions import STANDARD_ACTIONS
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.ways import bonus_actions
from dragonworld.rules.dragon_world.bot import worth
from dragonworld.rules.dragon_world.bot.outlook import Judge
from dragonworld.rules.dragon_world.bot.volleys import in_force, pace
from dragonworld.rules.dragon_world.build import build_of
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.sheet import Sheet
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.techniques.grapple import SHARED, UPKEEP, Grappled

USUAL_PENALTY = 5
USUAL_TURNS = 2  # that a hold lasts
NO_REACTION = 4  # what it is worth to each attacker


def hits_lightly(fighter: Fighter) -> bool:
    """Whether they have attacks waiting, and none that a holder would share."""
    made = [attack.category for attack in fighter.fight.queued() if attack.by == fighter.id]
    return bool(made) and not any(category in SHARED for category in made)


def hold_worth(judge: Judge, holder: Fighter, target: Fighter) -> float:
    """What a turn of a hold gains the holder's side, less the attacks that the holder gives up."""
    free = [effect for effect in in_force(target, 1) if not isinstance(effect, Grappled)]
    held = [*free, target.find(Grappled) or Grappled(by=holder.id, penalty=USUAL_PENALTY)]
    own, light = in_force(holder, 1), pace(build_of(Sheet()))

    def a_turn(
        by: Fighter, effects: list[Effect], at: Fighter, theirs: list[Effect], supposed: float
    ) -> float:
        """Scaled to the pace that the fighter is supposed to have, which is not their stand-in's."""
        return judge.volleys.of(by, effects, at, theirs).usual * supposed / pace(by.build)

    gain = a_turn(target, free, holder, own, judge.pace) - a_turn(target, held, holder, own, judge.pace)
    gain *= 1 + bonus_actions(target) / STANDARD_ACTIONS
    for ally in holder.fight.standing:
        if ally.side == holder.side and ally.of != holder.of:
            effects, usual = (
                in_force(ally, 1),
                light if target.acting or hits_lightly(ally) else pace(ally.build),
            )
            gain += NO_REACTION + a_turn(ally, effects, target, held, light)
            gain -= a_turn(ally, effects, target, free, usual)
    return gain - a_turn(holder, own, target, free, judge.pace) - worth.KI * UPKEEP.ki


def grappling(judge: Judge, plan: Plan) -> float:
    """For each Action, the worth of taking a hold or, to one who is in it, of breaking it."""
    user, [target] = plan.user, plan.targets
    turns = min(judge.turns, USUAL_TURNS)
    if user.find(Grappled):
        gain = turns * hold_worth(judge, target, user)
    elif (a_turn := hold_worth(judge, user, target)) > 0 and target.hp > judge.waiting[
        target.id
    ] + judge.pace:
        # The hold's first turn costs the attacks that it competes with here.
        gain = turns * a_turn + judge.volleys.of(user, in_force(user, 1), target, target.effects).usual
    else:
        return 0
    hit, _ = worth.blow(plan, target)
    return hit * gain / STANDARD_ACTIONS
