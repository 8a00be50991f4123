"""A fighter's post: one move, and the turn is over."""

from functools import partial
from typing import Any

from dragonworld.rules.martial_styles import grapples, strikes, techniques
from dragonworld.rules.martial_styles.sheet import PASSED_OUT, Fight, Fighter, Hold, Play, holders
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Act, Menu, added, target

REST = 2  # percent of max stamina


def post_menu(fight: Fight, me: Fighter) -> Menu:
    if PASSED_OUT in me.timers:
        menu = Menu(me, f"{me.name} has passed out.", automatic=True)
        menu.offer("pass", "Lie still", partial(wait, me), flow=True)
    else:
        warning = " They are exhausted: any move but rest makes them pass out." if me.rests_owed else ""
        menu = Menu(me, f"What does {me.name} do with this post?{warning}")
        offer_moves(menu, fight, me)
    menu.acts = {move: partial(take_post, me, move, act) for move, act in menu.acts.items()}
    return menu


def take_post(me: Fighter, move: str, act: Act, play: Play, /, **answers: Any) -> None:
    if me.charging and move not in ("charge", "unleash"):
        play.say("status", f"{me.name} gives up {me.charging.technique.name}.", by=me)
    me.charging = None
    me.overdone = me.rests_owed > 0 and move not in ("rest", "pass")
    play.end_turn()
    act(play, **answers)


def offer_moves(menu: Menu, fight: Fight, me: Fighter) -> None:
    busy, held = strikes.hands_full(fight, me), bool(holders(fight, me))
    bonus = added(me.attack_terms())
    span = strikes.damage_range(me, fight.house["least_damage"])
    detail = f"d20{bonus:+,} against Dodge. A hit deals {span} or starts a grapple."
    menu.offer("attack", "Attack", partial(attack, me), target(fight.foes(me)), detail=detail, unless=busy)
    restless = "You were squeezed or hurt since your last post." if held and me.hurt else None
    detail = f"Regain {fight.share(me.max_stamina, REST):,} stamina."
    menu.offer(
        "rest", "Rest", partial(rest, me), detail=detail, unless=strikes.holding(fight, me) or restless
    )
    leave = "Leave the fight" if fight.house["retreat_leaves"] else "Fall back"
    detail = f"{leave}. Each free foe gets an attack of opportunity."
    menu.offer("retreat", "Retreat", partial(retreat, me), detail=detail, unless=busy)
    if not me.hold:
        menu.offer("pass", "Do nothing", partial(wait, me))

    menu.group = "Grapple"
    if me.hold:
        offer_hold(menu, fight, me, me.hold)
    if held:
        offer_struggle(menu, fight, me, me)
    for ally in fight.allies(me):
        if holders(fight, ally):
            offer_struggle(menu, fight, me, ally, busy)
    techniques.offer(menu, fight, me, busy)


def offer_hold(menu: Menu, fight: Fight, me: Fighter, hold: Hold) -> None:
    victim = fight[hold.victim]
    menu.offer("hold", f"Hold {victim.name}", partial(hold_on, me, victim), detail="They may rest.")
    menu.offer(
        "squeeze",
        f"Squeeze {victim.name}",
        lambda play, stamina: grapples.squeeze(play, me, hold, stamina),
        number("stamina", "Stamina to add", me.stamina // 4, least=1, most=me.stamina),
        detail="It adds to your stake and the DC. They lose 10% of it, and cannot rest.",
        unless=None if me.stamina else "You have no stamina left.",
    )
    if fight.house["release"]:
        menu.offer("release", f"Release {victim.name}", partial(release, me, victim))


def offer_struggle(menu: Menu, fight: Fight, me: Fighter, victim: Fighter, unless: str | None = None) -> None:
    needed = grapples.shortfall(fight, me, victim)
    enough = needed <= me.stamina
    menu.offer(
        "escape" if me is victim else "free",
        "Escape" if me is victim else f"Free {victim.name}",
        lambda play, stamina, at=me.id: grapples.struggle(play, me, fight[at], stamina),
        number("stamina", "Stamina to spend", needed if enough else 0, most=me.stamina),
        given=() if me is victim else (("at", victim.id),),
        detail=f"It takes {needed:,} stamina to break the hold, and you have {me.stamina:,}.",
        unless=unless,
    )


def attack(me: Fighter, play: Play, at: str) -> None:
    strikes.strike(play, me, play.fight[at])


def rest(me: Fighter, play: Play) -> None:
    gained = min(play.fight.share(me.max_stamina, REST), me.max_stamina - me.stamina)
    me.stamina += gained
    me.rests_owed = max(0, me.rests_owed - 1)
    play.say("gain", f"{me.name} rests and regains {gained:,} stamina.", by=me, at=me)


def retreat(me: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} retreats.", by=me)
    play.then(*(strikes.Opportunity(foe.id, me.id) for foe in play.fight.foes(me)), strikes.Retreat(me.id))


def wait(me: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} {'lies senseless' if PASSED_OUT in me.timers else 'does nothing'}.", by=me)


def hold_on(me: Fighter, victim: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} holds {victim.name}.", by=me, at=victim)


def release(me: Fighter, victim: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} releases {victim.name}.", by=me, at=victim)
    grapples.let_go(play, me)
