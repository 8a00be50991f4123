"""From a button to a whole command."""

from collections.abc import Mapping
from math import inf

from msgspec import Struct

from dragonworld.rules.asks import Answer, Pick, Several
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.offense import Offense
from dragonworld.rules.dragon_world.gate import named_moves
from dragonworld.rules.dragon_world.moves import Move, by_default
from dragonworld.rules.moves import Command, Option, Prompt


class Offered(Struct):
    """An option, with the move behind it."""

    option: Option
    move: Move

    def command(self, by: str, **answers: Answer) -> Command:
        return Command(by, self.option.move, by_default(self.option, answers))

    @property
    def fatal(self) -> bool:
        return isinstance(self.move, AttackMove) and self.move.offense.fatal

    @property
    def targets(self) -> list[str]:
        """The ids that it names or offers."""
        asked = [
            c.value
            for ask in self.option.asks
            if ask.name == "at" and isinstance(ask, Pick)
            for c in ask.choices
        ]
        return asked or [str(id) for name, id in self.option.given if name == "at"]

    def aims(self, ranks: Mapping[str, float]) -> list[dict[str, Answer]]:
        """Answers that take the targets of lowest rank: the fewest that it allows, then the most."""
        for ask in self.option.asks:
            if ask.name == "at" and isinstance(ask, Pick | Several):
                best = sorted([choice.value for choice in ask.choices], key=lambda id: ranks.get(id, inf))
                if isinstance(ask, Pick):
                    return [{"at": best[0]}]
                return [{"at": tuple(best[:count])} for count in sorted({ask.least, ask.most})]
        return [{}]


def offered(now: Situation, prompt: Prompt) -> list[Offered]:
    return [
        Offered(option, named_moves(now, option.move, dict(option.given))[0])
        for option in prompt.options
        if not option.flow
    ]


def carry_on(prompt: Prompt) -> Command:
    """Start, resolve or end."""
    return next(option for option in reversed(prompt.options) if option.flow).command(prompt.by, {})


def mean(pools: tuple[Pool, ...]) -> float:
    """Of the dice alone, without their flat amounts."""
    return sum([pool.count * (pool.sides + 1) for pool in pools]) / 2


def listed_damage(offense: Offense) -> float:
    return mean(offense.dice) + sum([pool.flat for pool in offense.dice])
