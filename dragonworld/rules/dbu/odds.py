from collections.abc import Iterator
from contextlib import suppress

from dragonworld.rules.board import Figure
from dragonworld.rules.dbu import clash
from dragonworld.rules.dbu.defence import Defences
from dragonworld.rules.dbu.sheet import LONG_RANGE, Fight, Fighter, offense_stacks
from dragonworld.rules.moves import Option
from dragonworld.rules.shared.chances import aimed_at, reaches
from dragonworld.rules.shared.play import added
from dragonworld.rules.spread import OutOfReach


def figures(fight: Fight, me: Fighter, option: Option) -> Iterator[Figure]:
    if option.move in ("attack", "technique"):
        stacks = offense_stacks(fight, me.attacks + 1)
        for at in aimed_at(option):
            far = me.distances.get(at, 1) >= LONG_RANGE
            for chance in hit_chance(fight, me, fight[at], stacks, far):
                yield Figure("past a Dodge", chance, exact=False, at=at)  # the GM has yet to place them
    elif option.move == "dodge" and isinstance(step := fight.agenda[0], Defences):
        far = any(mark.far for mark in step.marks if mark.at == me.id)
        for chance in hit_chance(fight, fight[step.who], me, step.attack.stacks, far):
            yield Figure("to be hit", chance)


def hit_chance(fight: Fight, me: Fighter, foe: Fighter, stacks: int, far: bool) -> Iterator[float]:
    """Nothing, if there are too many dice to work it out."""
    mine = added([*me.ruled("strike"), *clash.strike_penalties(me, stacks, far)])
    theirs = added(foe.ruled("dodge")) - foe.stacks + fight.house["tie_defends"]
    with suppress(OutOfReach):
        yield reaches(me.formula("strike"), foe.formula("dodge"), mine - theirs)
