"""Always the biggest affordable attack, and always Guard."""

from dragonworld.rules.asks import Number
from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.bot.options import carry_on, listed_damage, offered
from dragonworld.rules.dragon_world.state import ACT
from dragonworld.rules.moves import Command, Prompt


def choose(now: Situation, prompt: Prompt) -> Command:
    if now.turn.step != ACT:
        guard = next((option for option in prompt.options if option.move == "guard"), None)
        return guard.command(prompt.by, {}) if guard else carry_on(prompt)
    weakest_first = {fighter.id: fighter.hp for fighter in now.fight.fighters}
    best, most = carry_on(prompt), 0.0
    for one in offered(now, prompt):
        if isinstance(move := one.move, AttackMove) and not (move.offense.fatal or move.mode):
            answers = one.aims(weakest_first)[-1]
            for ask in one.option.asks:
                if isinstance(ask, Number) and not move.price(now, 1)[1]:  # more shots, but not for HP
                    answers[ask.name] = ask.most
            command = one.command(prompt.by, **answers)
            targets = move.way.targets(now, move.offense, command.answers)
            hits = sum([1 if target.side != now.user.side else -1 for target in targets])
            damage = listed_damage(move.offense) * hits * int(str(command.answers.get("times", 1)))
            if damage > most:
                best, most = command, damage
    return best
