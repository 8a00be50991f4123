from collections.abc import Iterator

from dragonworld.rules.dbu.sheet import Fight, Fighter
from dragonworld.rules.shared.bot import Wish


def wishes(fight: Fight, me: Fighter, strong: bool) -> Iterator[Wish]:
    """The strong bot wagers all that it may, on an Absolute Attack if it has one."""
    yield Wish("dodge")
    if strong:
        for technique in sorted(me.techniques, key=lambda technique: technique.cost):
            if technique.absolute and technique.area == "none":
                yield Wish("technique", using=technique.id, wager=me.ki)
    yield Wish("attack", reach="ranged", wager=me.ki if strong else 0)
    yield Wish("end")
