from collections.abc import Iterator

from dragonworld.rules.martial_styles.sheet import Fight, Fighter, Technique
from dragonworld.rules.shared.bot import Wish

USUAL_STRIKE = 3  # a post's damage, misses and all


def wishes(fight: Fight, me: Fighter, strong: bool) -> Iterator[Wish]:
    """The strong bot also uses whichever technique does most for its posts."""
    yield from map(Wish, ("damage", "tumble", "escape", "unleash", "charge"))
    if me.rests_owed:
        yield Wish("rest")
    if strong:
        for technique in sorted(me.techniques, key=yield_of, reverse=True):
            if technique.kind != "healing" and yield_of(technique) > USUAL_STRIKE + me.str_modifier / 2:
                yield Wish("technique", using=technique.id)
    yield from map(Wish, ("attack", "release", "rest"))


def yield_of(technique: Technique) -> float:
    return technique.damage / (1 + technique.charge)
