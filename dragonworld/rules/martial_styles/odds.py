from collections.abc import Iterator

from dragonworld.rules.board import Figure
from dragonworld.rules.dice import Pool
from dragonworld.rules.martial_styles.sheet import Fight, Fighter, dodge
from dragonworld.rules.martial_styles.strikes import TUMBLE_DC, Opportunity, Tumble, connects
from dragonworld.rules.moves import Option
from dragonworld.rules.shared.chances import aimed_at, reaches
from dragonworld.rules.shared.play import added


def figures(fight: Fight, me: Fighter, option: Option) -> Iterator[Figure]:
    step = fight.agenda[0] if fight.agenda else None
    if option.move == "attack":
        for at in [step.at] if isinstance(step, Opportunity) else aimed_at(option):
            yield Figure("to hit", hit_chance(fight, me, fight[at]), at=at)
    elif isinstance(step, Tumble):
        hit = hit_chance(fight, fight[step.who], me)
        if option.move == "tumble":
            bonus = me.tumble + added(me.ruled("tumble")) - TUMBLE_DC
            hit *= 1 - reaches([Pool(1, fight.house["tumble_die"])], [], bonus)
        yield Figure("to be hit", hit)


def hit_chance(fight: Fight, me: Fighter, foe: Fighter) -> float:
    lead = added(me.attack_terms()) - dodge(fight, foe).total
    return sum(connects(fight, face, face + lead) for face in range(1, 21)) / 20
