"""Which attack the strong bot makes next."""

from collections.abc import Iterator

from dragonworld.rules.asks import Answer, Number, Several
from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.bot import bombs, gambits, holds, worth
from dragonworld.rules.dragon_world.bot.options import Offered
from dragonworld.rules.dragon_world.bot.outlook import Judge
from dragonworld.rules.dragon_world.techniques.charges import SpiritBomb
from dragonworld.rules.dragon_world.techniques.grapple import Grapple, Grappled
from dragonworld.rules.moves import Command

OVERKILL = 0.01  # so that an attack which costs nothing is always made


def best_attack(judge: Judge, now: Situation, offers: list[Offered]) -> Command | None:
    best, most, fatal = None, 0.0, False
    for one in offers:
        for command, gain in gains(judge, now, one):
            if gain > most:
                best, most, fatal = command, gain, one.fatal
    if fatal:  # first any strike that takes neither the Action nor Ki
        free = [one for one in offers if one.move.word and not one.option.cost and not one.fatal]
        return best_attack(judge, now, free) or best
    return best


def gains(judge: Judge, now: Situation, one: Offered) -> Iterator[tuple[Command, float]]:
    move = one.move
    if (move.slug, move.mode) == (SpiritBomb.slug, "charge"):
        yield one.command(now.user.id), bombs.Bomb(judge, now).an_action()
    elif isinstance(move, AttackMove) and not bombs.is_throw(move):
        for command in variations(judge, now, one):
            yield command, gain_of(judge, now, move, command)


def variations(judge: Judge, now: Situation, one: Offered) -> Iterator[Command]:
    extras: list[dict[str, Answer]] = [{}]
    for ask in one.option.asks:
        if isinstance(ask, Number):
            extras += [{ask.name: times} for times in range(ask.least + 1, ask.most + 1)]
        elif ask.name == "with" and isinstance(ask, Several):
            extras += [{"with": (choice.value,)} for choice in ask.choices]
    for aim in one.aims(judge.ranks):
        for extra in extras:
            yield one.command(now.user.id, **aim, **extra)


def gain_of(judge: Judge, now: Situation, move: AttackMove, command: Command) -> float:
    user, gain = now.user, 0.0
    ki, hp = move.price(now, move.size(command.answers))
    for boost in move.chosen_boosts(command.answers):
        ki, gain = ki + now.price(boost.ki), gain - judge.reserve
    gain += worth.life(user.hp - hp) - worth.life(user.hp) - judge.spending(user, ki)
    if move.offense.fatal:
        if (cost := gambits.sacrifice_cost(judge, now)) is None:
            return 0
        gain -= cost
    waiting: dict[str, float] = {**judge.waiting}
    for plan in move.plans(now, command.answers):
        if move.slug == Grapple.slug:
            return gain + holds.grappling(judge, plan)
        for target in plan.targets if plan.firings else ():
            (hit, damage), held = worth.blow(plan, target), target.find(Grappled)
            for victim in filter(None, (target, held.sharer(target, plan.attack) if held else None)):
                harm = judge.harm(victim, hit, damage, waiting[victim.id]) + OVERKILL * hit * damage
                gain += harm if victim.side != user.side else -harm
                waiting[victim.id] += hit * damage
    return gain
