"""Charge, Power Up, the Senzu and Ascension."""

from functools import partial

from dragonworld.rules.asks import Switch
from dragonworld.rules.rage import tokens, volley
from dragonworld.rules.rage.sheet import TOKENS, Fight, Fighter, Play, lacks, restore, turned_down
from dragonworld.rules.rage.specials import alone
from dragonworld.rules.shared.asks import number, pick
from dragonworld.rules.shared.play import Menu, Step, count, total

CHARGE_RAGE, POWER_UP_MP, ASCENSION_RAGE, EXTRA_ROLL_RAGE = 20, 35, 250, 50
CHARGES_LISTED = 24
# The Rage and MP that a sure Ascension costs, with each token.
SURE_ASCENSIONS = {"legendary": (250, 0), "senzu": (250, 0), "majin": (125, 0), "mystic": (0, 250)}
GAINS = {"25": "+25%", "50": "+50%"}


def next_charge_is_free(fight: Fight, me: Fighter) -> bool:
    nth = me.charges + 1
    return nth % 11 in (1, 3, 6, 8) and (nth <= CHARGES_LISTED or fight.house["charge_repeats"])


def offer(menu: Menu, fight: Fight, me: Fighter) -> None:
    free = next_charge_is_free(fight, me)
    late = (
        "This Charge takes a whole turn, and you have begun another move." if alone(me) and not free else None
    )
    menu.offer(
        "charge",
        "Charge",
        partial(charge, me),
        cost=f"{CHARGE_RAGE} Rage, {'free' if free else 'takes the turn'}",
        detail="+5% HP, +15% MP and +2 Speed.",
        unless=lacks(me, rage=CHARGE_RAGE) or late,
    )
    takes = fight.house["power_up_actions"]
    crowded = "A special move is all strikes." if me.special else None
    full = (
        f"A combo has at most {volley.MOST_ACTIONS} actions."
        if me.actions + takes > volley.MOST_ACTIONS
        else None
    )
    menu.offer(
        "power-up",
        "Power Up",
        partial(power_up, me),
        cost=f"{POWER_UP_MP} MP, {count(takes, 'action')}",
        detail="+5 Strength, +1 Def and +15 Rage.",
        unless=crowded or full or lacks(me, mp=POWER_UP_MP),
    )


def charge_gives(fight: Fight, me: Fighter) -> tuple[int, int]:
    hp, mp = (me.max_hp, me.max_mp) if fight.house["charge_of_max"] else (me.hp, me.mp)
    return fight.share(hp, 5), fight.share(mp, 15)


def charge(me: Fighter, play: Play) -> None:
    fight, house = play.fight, play.house
    free = next_charge_is_free(fight, me)
    me.rage -= CHARGE_RAGE
    me.charges += 1
    hp, mp = charge_gives(fight, me)
    if house["charge_capped"]:
        hp, mp = restore(me, hp=hp, mp=mp)
    else:
        me.hp, me.mp = me.hp + hp, me.mp + mp
    play.say("gain", f"{me.name} Charges, and regains {hp:,} HP and {mp:,} MP.", by=me, at=me, amount=hp)
    if not free:
        volley.launch(play, me)
    play.then(Quicken(me.id))


class Quicken(Step):
    """A Charge adds Speed up to a limit that the text does not give."""

    def menu(self, fight: Fight) -> Menu | None:
        me = fight[self.who]
        if me.speed_cap:
            return None
        menu = Menu(None, f"{me.name} has Speed {me.speed:,}. How high can Charges take it in this fight?")
        menu.offer("cap", "Set the cap", self.cap, number("amount", "Speed cap", me.speed + 20, least=1))
        return menu

    def cap(self, play: Play, amount: int) -> None:
        me = play.fight[self.who]
        me.speed_cap = amount
        play.say("gm", f"The GM caps {me.name}'s Speed at {amount:,}.", at=me)
        self.run(play)

    def run(self, play: Play) -> None:
        me = play.fight[self.who]
        if me.speed < me.speed_cap:
            me.speed = min(me.speed + 2, me.speed_cap)
            play.say("status", f"{me.name}'s Speed rises to {me.speed:,}.", at=me)


def power_up(me: Fighter, play: Play) -> None:
    me.mp -= POWER_UP_MP
    me.actions += play.house["power_up_actions"]
    me.strength += 5
    me.defence += 1
    me.rage += 15
    play.say("move", f"{me.name} Powers Up: +5 Strength, +1 Def and +15 Rage.", by=me)


def offer_senzu(menu: Menu, me: Fighter) -> None:
    if me.tokens("senzu"):
        detail = "+600 HP and +300 MP. It is your move, and the GM takes some Rage."
        menu.offer(
            "senzu", "Eat the Senzu", partial(senzu, me), detail=detail, unless=alone(me) or tokens.barred(me)
        )


def senzu(me: Fighter, play: Play) -> None:
    tokens.spend(me, "senzu", tokens.NONE)
    hp, mp = restore(me, hp=600, mp=300)
    play.say("gain", f"{me.name} eats a Senzu, and regains {hp:,} HP and {mp:,} MP.", by=me, at=me, amount=hp)
    volley.launch(play, me, *([tokens.SenzuPrice(me.id)] if me.rage else []))


def offer_ascension(menu: Menu, me: Fighter) -> None:
    if me.ascended and not me.leave:
        unless = turned_down(me, "ask-leave")
        menu.offer("ask-leave", "Ask to Ascend again", partial(ask_leave, me), unless=unless)
        return
    extra = Switch(name="extra", label=f"Pay {EXTRA_ROLL_RAGE} more Rage for a second roll")
    menu.offer(
        "ascend",
        "Ascend",
        partial(ascend, me),
        *([extra] if me.rage >= ASCENSION_RAGE + EXTRA_ROLL_RAGE else []),
        cost=f"{ASCENSION_RAGE} Rage",
        detail="Try for +25% or +50% Super Saiyan. The GM reads the roll.",
        unless=alone(me) or lacks(me, rage=ASCENSION_RAGE),
    )
    for token, (rage, mp) in SURE_ASCENSIONS.items():
        if me.tokens(token):
            menu.offer(
                "ascend-surely",
                f"Ascend with a {TOKENS[token].label} token",
                partial(ascend, me),
                *tokens.fusion_asks(me),
                given=(("token", token),),
                cost=f"{rage} Rage" if rage else f"{mp} MP",
                detail="It cannot fail.",
                unless=alone(me) or tokens.barred(me) or lacks(me, rage=rage, mp=mp),
            )


def ascend(me: Fighter, play: Play, extra: bool = False, token: str = "", fusion: str = tokens.NONE) -> None:
    rage, mp = SURE_ASCENSIONS.get(token, (ASCENSION_RAGE + EXTRA_ROLL_RAGE * extra, 0))
    me.rage -= rage
    me.mp -= mp
    me.leave = False
    if token:
        tokens.spend(me, token, fusion)
    rolls = [total("Ascension", play.roll(me, play.house["die"], "ascension")) for _ in range(1 + extra)]
    aided = f" with {tokens.names(token, fusion)}" if token else ""
    faces = " and ".join(str(roll.total) for roll in rolls)
    story = f"{me.name} tries to Ascend{aided}, and rolls {faces} on a d{play.house['die']}."
    play.say("move", story, *rolls, by=me)
    volley.launch(play, me, Ascension(me.id, story, sure=bool(token)))


class Ascension(Step):
    story: str
    sure: bool = False

    def menu(self, fight: Fight) -> Menu:
        menu = Menu(None, f"{self.story} What happens?")
        menu.offer("allow", "They Ascend", self.succeed, pick("gain", "Super Saiyan", GAINS))
        lost = number("amount", "Further Rage lost", most=fight[self.who].rage, help="Only on a bad failure.")
        menu.offer(
            "deny", "They fail", self.fail, lost, unless="The token makes it sure." if self.sure else None
        )
        return menu

    def succeed(self, play: Play, gain: str) -> None:
        me = play.fight[self.who]
        me.ssj += int(gain)
        me.ascended = True
        play.say("status", f"{me.name} Ascends to {me.ssj:,}% Super Saiyan.", at=me)

    def fail(self, play: Play, amount: int) -> None:
        me = play.fight[self.who]
        me.rage -= amount
        play.say(
            "status", f"{me.name} fails to Ascend{f', and loses {amount:,} Rage' * (amount > 0)}.", at=me
        )


def ask_leave(me: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} asks to Ascend again.", by=me)
    play.then(Leave(me.id))


class Leave(Step):
    def menu(self, fight: Fight) -> Menu:
        menu = Menu(None, f"{fight[self.who].name} has Ascended already. May they try again?")
        menu.offer("allow", "Yes", partial(self.answer, True))
        menu.offer("deny", "No", partial(self.answer, False))
        return menu

    def answer(self, allowed: bool, play: Play) -> None:
        me = play.fight[self.who]
        me.leave = allowed
        if not allowed:
            me.refused.append("ask-leave")
        play.say("gm", f"The GM {'lets' if allowed else 'does not let'} {me.name} try again.", at=me)
