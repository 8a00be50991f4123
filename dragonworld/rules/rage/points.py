"""Power and Focus Points, and those that a Dragon Rush or an Assault gives. They go on the latest blow."""

from collections.abc import Callable
from functools import partial

from dragonworld.rules.rage.sheet import DISTRACTION, PHYSICAL, Blow, Fight, Fighter, Play
from dragonworld.rules.rage.specials import ASSAULT, RUSH
from dragonworld.rules.shared.asks import pick
from dragonworld.rules.shared.play import Menu, count

POWER_RAGE, FOCUS_RAGE = 10, 20
MOST_FOCUS = 5
GIVEN = {RUSH.key: 3, ASSAULT.key: 6}  # of each kind
POWER_EFFECTS = {PHYSICAL: "+10% damage each.", DISTRACTION: "+1 effect for every 2."}


def offer(menu: Menu, fight: Fight, me: Fighter) -> None:
    blow = me.plan[-1]
    menu.group = f"Points for this {blow.name}"
    capped = [blow] if fight.house["caps_per_strike"] else me.plan
    power_room = (5 if blow.kind == PHYSICAL else 10) - sum(b.power + b.rush for b in capped)
    focus_room = MOST_FOCUS - sum(b.focus for b in capped)

    def offer_points(move: str, label: str, room: int, price: Callable[[int], int], detail: str) -> None:
        prices = {n: price(n) for n in range(1, room + 1)}
        labels = {
            str(n): f"{n} ({rage} Rage)" if rage else str(n) for n, rage in prices.items() if rage <= me.rage
        }
        unless = "You have too little Rage." if prices else "No more can go on it."
        act = partial(place, me, blow, move, prices)
        menu.offer(
            move,
            label,
            act,
            pick("points", "Points", labels),
            detail=detail,
            unless=None if labels else unless,
        )

    def focus_price(points: int) -> int:
        return int(fight.house["five_focus"]) if points == MOST_FOCUS else FOCUS_RAGE * points

    if not me.special:
        effect = POWER_EFFECTS.get(blow.kind, "+2.5% damage each.")
        offer_points(
            "power",
            "Add Power Points",
            power_room,
            lambda n: POWER_RAGE * n,
            f"{effect} {POWER_RAGE} Rage each.",
        )
        offer_points(
            "focus",
            "Add Focus Points",
            focus_room,
            lambda n: focus_price(blow.focus + n) - focus_price(blow.focus),
            f"+1 to the roll each. {FOCUS_RAGE} Rage each.",
        )
        return
    menu.bar("power", "Add Power Points", "A special move takes only its own points.")
    if blow.kind != DISTRACTION:
        strikes = [b for b in me.plan if b.kind != DISTRACTION]
        focus_left = GIVEN[me.special] - sum(b.focus for b in strikes)
        if me.special == RUSH.key:
            rush_left = GIVEN[RUSH.key] - sum(b.rush for b in strikes)
            detail = f"+{fight.house['rush_point']}% damage each. {rush_left} left."
            offer_points("rush-points", "Place Rush Points", min(power_room, rush_left), lambda n: 0, detail)
            detail = f"+1 to the roll each. {focus_left} left."
            offer_points("focus", "Place Focus Points", min(focus_room, focus_left), lambda n: 0, detail)
        else:
            room = min(power_room, focus_room, focus_left)
            detail = f"Each is a Power Point and a Focus Point. {focus_left} left."
            offer_points("assault-points", "Place Assault Points", room, lambda n: 0, detail)


def place(me: Fighter, blow: Blow, move: str, prices: dict[int, int], play: Play, points: str) -> None:
    placed = int(points)
    me.rage -= prices[placed]
    blow.power += placed * (move in ("power", "assault-points"))
    blow.focus += placed * (move in ("focus", "assault-points"))
    blow.rush += placed * (move == "rush-points")
    kind = move.removesuffix("-points").title()
    play.say("move", f"{me.name} puts {count(placed, f'{kind} Point')} into the {blow.name}.", by=me)
