"""When to give up a body: by fusing, or in a sacrifice."""

from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.bot import worth
from dragonworld.rules.dragon_world.bot.options import Offered
from dragonworld.rules.dragon_world.bot.outlook import Judge
from dragonworld.rules.dragon_world.power import base_power, current_power, league
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.techniques.fusion import FUSIONS, invitation
from dragonworld.rules.moves import Command

ASKING_ROUNDS = 2  # it cannot know who is able to answer, so it soon stops asking
LEAGUES_GAINED = 2  # that make up for a body
OWN_LIFE = 0.6  # of what an enemy's is worth, since one who is cheap enough to give would soon fall anyway
HOPELESS = 3  # turns of attacks that the enemies could still take


def lead(power: int, other: int) -> int:
    return league(power, other) - league(other, power)


def worth_asking(now: Situation, partner: Fighter, multiplier: int) -> bool:
    fight, user = now.fight, now.user
    if fight.round > ASKING_ROUNDS or fight.place(partner) < fight.place(user):
        return False
    enemy, apart = max(map(current_power, now.enemies)), max(current_power(user), current_power(partner))
    fused = multiplier * (base_power(user) + current_power(partner))
    return lead(fused, enemy) - lead(apart, enemy) >= LEAGUES_GAINED


def fusion(now: Situation, offers: list[Offered]) -> Command | None:
    """It answers any ally, and otherwise asks the strongest, with the better of the fusions."""
    pairs = [(one, now.fight.body(id)) for one in offers if one.move.slug in FUSIONS for id in one.targets]
    pairs.sort(key=lambda pair: (FUSIONS[pair[0].move.slug], current_power(pair[1])), reverse=True)
    answers = [(one, ally) for one, ally in pairs if invitation(now.user, one.move.name, ally)]
    asks = [(one, ally) for one, ally in pairs if worth_asking(now, ally, FUSIONS[one.move.slug][0])]
    return next((one.command(now.user.id, at=ally.id) for one, ally in answers + asks), None)


def sacrifice_cost(judge: Judge, now: Situation) -> float | None:
    """What the bot's life is worth to its side, or None while it will not give it."""
    user = now.user
    if now.standard > 1:  # the other Actions come first (R109)
        return None
    if judge.doomed:
        return 0
    if now.allies:
        return OWN_LIFE * (user.hp + worth.KNOCK_OUT + judge.spending(user, user.ki))
    # Alone, the best that can come of it is a draw.
    left = sum([max(0, enemy.hp - judge.waiting[enemy.id]) for enemy in now.enemies])
    return 0 if judge.in_danger and left > HOPELESS * judge.pace else None
