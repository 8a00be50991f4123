"""A bot for games that lean on a referee, where nothing can be worked out ahead: it plays by habit.

A game lists its wishes, best first, from the bot's own fighter and what is public.
"""

from collections.abc import Iterable, Mapping

from dragonworld.rules.asks import Answer, Ask, Number, Pick, Several
from dragonworld.rules.moves import Command, Option, Prompt


class Wish:
    """A move, with answers for whichever of its questions are asked. Numbers are kept within limits."""

    def __init__(self, move: str, **answers: Answer) -> None:
        self.move, self.answers = move, answers

    def suits(self, option: Option) -> bool:
        return option.move == self.move and all(self.answers.get(k, v) == v for k, v in option.given)


def answer(ask: Ask, wished: Answer | None, foes: Mapping[str, float]) -> Answer | None:
    if isinstance(ask, Number) and isinstance(wished, int):
        return max(ask.least, min(wished, ask.most))
    if isinstance(ask, Pick | Several):
        values = [choice.value for choice in ask.choices]
        if wished is None and ask.name == "at":
            wished = min([value for value in values if value in foes], key=foes.__getitem__, default=None)
        if wished not in values:
            return None
        return (str(wished),) if isinstance(ask, Several) else wished
    return wished


def follow(prompt: Prompt, wishes: Iterable[Wish], foes: Mapping[str, float]) -> Command:
    """The first wish on offer, or else the first option. It aims at the one of `foes` with least life."""
    met = ((option, wish.answers) for wish in wishes for option in prompt.options if wish.suits(option))
    option, wished = next(met, (prompt.options[0], {}))
    answers = {ask.name: answer(ask, wished.get(ask.name), foes) for ask in option.asks}
    return option.command(prompt.by, {name: one for name, one in answers.items() if one is not None})
