from collections.abc import Iterator

from dragonworld.rules.board import Figure
from dragonworld.rules.dice import Pool
from dragonworld.rules.moves import Option
from dragonworld.rules.rage import harm, volley
from dragonworld.rules.rage.sheet import PHYSICAL, Blow, Fight, Fighter
from dragonworld.rules.shared.chances import aimed_at, reaches
from dragonworld.rules.shared.play import added


def figures(fight: Fight, me: Fighter, option: Option) -> Iterator[Figure]:
    step = fight.agenda[0] if fight.agenda else None
    if option.move in ("strike", "ki", "technique"):
        given = dict(option.given)
        kind = me.technique(str(given["using"])).kind if "using" in given else given.get("kind", PHYSICAL)
        for at in aimed_at(option):
            yield Figure("past a Dodge", hit_chance(fight, me, fight[at], Blow(str(kind), "", at)), at=at)
    elif isinstance(step, volley.Volley):
        blows = step.blows(fight)
        if option.move == "dodge":
            chances = [hit_chance(fight, fight[step.who], me, blow) for blow in blows]
            yield Figure("to be hit by each", sum(chances) / len(blows), exact=len(set(chances)) == 1)
        elif option.move == "block" and not any(volley.pierces(fight, blow) for blow in blows):
            bonus = added(harm.block_terms(me))
            taken = sum(harm.percent_taken(fight, face, face + bonus) for face in range(1, 21)) / 2000
            unruled = any(blow.kind in volley.BLOCKED_DIFFERENTLY for blow in blows)
            yield Figure("taken on average", taken, exact=not unruled)


def hit_chance(fight: Fight, me: Fighter, foe: Fighter, blow: Blow) -> float:
    die = [Pool(1, fight.house["die"])]
    lead = added(volley.attack_terms(fight, me, blow)) - added(volley.dodge_terms(fight, foe))
    return reaches(die, die, lead - (not fight.house["tie_hits"]))
