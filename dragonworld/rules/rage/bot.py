from collections.abc import Iterator

from dragonworld.rules.rage.sheet import PHYSICAL, Blow, Fight, Fighter
from dragonworld.rules.shared.bot import Wish

STRIKE = Blow(PHYSICAL, "", "")


def wishes(fight: Fight, me: Fighter, strong: bool) -> Iterator[Wish]:
    """The strong bot opens with a special move when it has the Rage, and uses its best techniques."""
    yield from map(Wish, ("dodge", "block", "heal"))
    if strong:
        yield from map(Wish, ("assault", "rush", "assault-points", "rush-points"))
        for technique in sorted(me.techniques, key=lambda technique: technique.damage, reverse=True):
            if technique.damage > STRIKE.usual and (technique.kind == PHYSICAL or technique.mp <= me.mp):
                yield Wish("technique", using=technique.id)
    yield from map(Wish, ("strike", "launch", "end"))
