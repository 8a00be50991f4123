from collections.abc import Iterator

from dragonworld.rules.power_ratio import karma
from dragonworld.rules.power_ratio.attacks import Defence
from dragonworld.rules.power_ratio.powers import NONE, Power
from dragonworld.rules.power_ratio.sheet import Fight, Fighter
from dragonworld.rules.power_ratio.tables import HIGHEST_ROW_THAT_WORKS
from dragonworld.rules.shared.bot import Wish


def wishes(fight: Fight, me: Fighter, strong: bool) -> Iterator[Wish]:
    """The strong bot powers up first, Reflects what it can, and spends Karma on what it cannot Parry."""
    yield from map(Wish, ("escape", "bounce"))
    if strong and fight.agenda and isinstance(blow := fight.agenda[0], Defence):
        for defence in ("reflect", "dodge", "parry"):
            if not blow.attack.sure and blow.row(fight, defence).total <= HIGHEST_ROW_THAT_WORKS[defence]:
                yield Wish(defence)
        yield Wish("parry", spend=karma.SURE)
        yield Wish("resist", spend=karma.SURE)
    yield Wish("parry")
    powers = sorted(me.techniques, key=lambda power: power.size, reverse=True)
    if strong:
        active = {boost.id for boost in (*me.power_ups, *me.modes)}
        for power in powers:
            if power.id not in active and lifts(fight, power):
                yield Wish("power", using=power.id)
    for power in powers:
        if power.power == "attack" and power.nonlethal == NONE:
            yield Wish("power", using=power.id)
    yield from map(Wish, ("attack", "pass"))


def lifts(fight: Fight, power: Power) -> bool:
    """Whether it is likely to raise its user's power. An Awakening is for good, so a person gives it."""
    if power.power == "mode":
        return power.mode_skill >= 5 if fight.house["roll_under"] else power.mode_skill <= 6
    return power.power == "power-up" and power.size > 0 and "awaken" not in power.variations
