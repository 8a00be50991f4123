"""A turn is declared one action at a time and paid for at once. Nothing is rolled until it is launched."""

from functools import partial

from dragonworld.rules.asks import Ask
from dragonworld.rules.rage import abilities, barrage, points, tokens, volley
from dragonworld.rules.rage.sheet import (
    DISTRACTION,
    KINDS,
    PHYSICAL,
    STATS,
    Blow,
    Fight,
    Fighter,
    Play,
    aimed_with,
    lacks,
)
from dragonworld.rules.rage.specials import ASSAULT, RUSH, SPECIALS, Special
from dragonworld.rules.rage.volley import MOST_ACTIONS
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Given, Menu, count, target

DISTRACTION_MP = 20
MOST_DISTRACTIONS = 10  # in one turn
USUAL_MP = 200


def turn_menu(fight: Fight, me: Fighter) -> Menu:
    so_far = "; ".join(volley.describe(blow) + volley.describe_points(blow) for blow in me.plan)
    name = SPECIALS[me.special].label if me.special else "move"
    if so_far:
        menu = Menu(me, f"{me.name}'s {name} so far: {so_far}. Add to it, or launch it.")
        points.offer(menu, fight, me)
    else:
        menu = Menu(
            me,
            f"What is the first strike of {me.name}'s {name}?" if me.special else f"What does {me.name} do?",
        )

    menu.group = f"Attacks: {count(MOST_ACTIONS - me.actions, 'action')} left"
    offer_attacks(menu, fight, me)

    menu.group = "Abilities"
    abilities.offer(menu, fight, me)
    enough = sum(blow.kind == DISTRACTION for blow in me.plan) >= MOST_DISTRACTIONS
    menu.offer(
        "distract",
        "Distraction",
        partial(distract, me),
        target(fight.foes(me)),
        cost=f"{DISTRACTION_MP} MP, free",
        detail="Initiative against theirs, to set up your next action. It can backfire.",
        unless=f"A turn holds at most {MOST_DISTRACTIONS}." if enough else lacks(me, mp=DISTRACTION_MP),
    )

    menu.group = "Special moves"
    for special in (RUSH, ASSAULT):
        act, cost = partial(begin_special, me, special), f"{special.rage} Rage"
        detail = f"{special.detail} It takes {special.stops} big Dodges to stop."
        menu.offer(special.key, special.label, act, cost=cost, detail=detail, unless=special.barred(me))
    barrage.offer(menu, fight, me)
    abilities.offer_ascension(menu, me)
    tokens.offer(menu, fight, me)
    abilities.offer_senzu(menu, me)

    menu.group = "Finish"
    if me.plan:
        combo = f"By house rule, each strike of a combo deals {fight.house['combo_damage']}%." * (
            me.actions > 1 and not me.special
        )
        menu.offer("launch", "Launch", partial(launch, me), detail=combo, flow=True)
    else:
        menu.offer("end", "End turn", partial(launch, me), flow=True)
    return menu


def offer_attacks(menu: Menu, fight: Fight, me: Fighter) -> None:
    full = f"A combo has at most {MOST_ACTIONS} actions." if me.actions >= MOST_ACTIONS else None
    aim, act = target(fight.foes(me)), partial(declare, me)

    def offer(move: str, label: str, kind: str, usual_mp: int = USUAL_MP, given: Given = ()) -> None:
        asks: list[Ask] = [aim]
        if kind != PHYSICAL:
            asks.append(number("mp", "MP to put in", usual_mp, least=1, most=me.mp))
        if kind == "ball" and me.most_balls > 1:
            asks.append(number("balls", "Balls", 1, 1, me.most_balls, "They share the MP."))
        unless = full or ("You have no MP." if kind != PHYSICAL and not me.mp else None)
        detail = f"Aimed with {STATS[aimed_with(fight, kind)]}. {KINDS[kind].note}".strip()
        menu.offer(move, label, act, *asks, given=given, detail=detail, unless=unless)

    offer("strike", "Strike", PHYSICAL)
    for technique in me.techniques:
        offer("technique", technique.name, technique.kind, technique.mp, (("using", technique.id),))
    for kind, about in KINDS.items():
        if kind != PHYSICAL:
            offer("ki", f"Ki {about.label}", kind, given=(("kind", kind),))


def declare(
    me: Fighter, play: Play, at: str, kind: str = PHYSICAL, using: str = "", mp: int = 0, balls: int = 1
) -> None:
    blow = Blow(kind, "Strike" if kind == PHYSICAL else f"Ki {KINDS[kind].label}", at, mp, balls)
    blow.move = using or (kind if kind != PHYSICAL else me.special or "strike")
    if using:
        technique = me.technique(using)
        blow.kind, blow.name, blow.usual = technique.kind, technique.name, technique.damage
    me.mp -= mp
    me.actions += 1
    me.plan.append(blow)
    play.say("move", f"{me.name} readies {volley.describe(blow)} against {play.fight[at].name}.", by=me)


def distract(me: Fighter, play: Play, at: str) -> None:
    me.mp -= DISTRACTION_MP
    me.plan.append(Blow(DISTRACTION, "Distraction", at))
    play.say("move", f"{me.name} readies a Distraction for {play.fight[at].name}.", by=me)


def begin_special(me: Fighter, special: Special, play: Play) -> None:
    special.pay(me)
    me.special = special.key
    play.say("move", f"{me.name} begins {'an' if special is ASSAULT else 'a'} {special.label}.", by=me)


def launch(me: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} {'launches the move' if me.plan else 'ends their turn'}.", by=me)
    volley.launch(play, me)
