"""Fate Tokens. They are open-ended, so the player says what they hope for and the GM rules."""

from functools import partial
from typing import Any

from dragonworld.rules.asks import Ask
from dragonworld.rules.rage.sheet import NUMBERS, TOKENS, Fight, Fighter, Play, restore, turned_down
from dragonworld.rules.shared import rulings
from dragonworld.rules.shared.asks import number, pick
from dragonworld.rules.shared.play import Aimed, Menu, Step, target

FUSIONS = ("fusion1", "fusion2", "fusion3")
MAY_GIVE = ("legendary", "cursed", "senzu")  # a Senzu that is not eaten is a Legendary
NONE = "none"


def barred(me: Fighter) -> str | None:
    return "You have used a token on this move." if me.token_used else None


def fusion_asks(me: Fighter) -> list[Ask]:
    held = {kind: TOKENS[kind].title for kind in FUSIONS if me.tokens(kind)}
    return [pick("fusion", "With a Fusion token", {NONE: "No", **held})] if held else []


def offer(menu: Menu, fight: Fight, me: Fighter, attack: Aimed | None = None) -> None:
    """On one's own turn, or against an `attack` that then goes on waiting."""
    menu.group = "Fate Tokens"
    if held := {
        kind: token.title for kind, token in TOKENS.items() if me.tokens(kind) and kind not in FUSIONS
    }:
        others = [fight[attack.who]] if attack else fight.others(me)
        asks = pick("token", "Token", held), target([me, *others], "Use it on"), *fusion_asks(me)
        detail = "Say in your post what you hope for. If the GM says no, you keep it."
        unless = barred(me) or turned_down(me, "token")
        menu.offer(
            "token", "Use a Fate Token", partial(propose, me, attack), *asks, detail=detail, unless=unless
        )


def propose(me: Fighter, attack: Aimed | None, play: Play, token: str, at: str, fusion: str = NONE) -> None:
    on = "" if at == me.id else f" against {play.fight[at].name}"
    play.say("move", f"{me.name} offers {names(token, fusion)}{on}.", by=me)
    play.then(Wish(me.id, at, token, fusion, attack.who if attack else ""), *([attack] if attack else []))


def names(token: str, fusion: str) -> str:
    return f"a {TOKENS[token].title} token" + (
        "" if fusion == NONE else f" with a {TOKENS[fusion].title} token"
    )


def spend(me: Fighter, token: str, fusion: str) -> None:
    me.token_used = True
    for kind in {token, fusion} - {NONE}:
        me.add_token(kind, -1)


class Wish(Aimed):
    token: str
    fusion: str
    attacker: str  # whose move it answers, if any

    def menu(self, fight: Fight) -> Menu:
        me, other = fight[self.who], fight[self.at]
        on = "" if other is me else f" against {other.name}"
        menu = Menu(None, f"{me.name} offers {names(self.token, self.fusion)}{on}. What does it do?")
        gift = self.gift_asks(other) if other is not me else []
        menu.offer(
            "allow",
            "Grant it",
            self.grant,
            number("rage", f"Rage for {me.name}"),
            number("heal", f"HP for {me.name}"),
            number("mp", f"MP for {me.name}"),
            *rulings.modifier_asks(NUMBERS),
            *gift,
            detail=f"{TOKENS[self.token].note} The effect, if any, goes on {other.name}.".strip(),
        )
        if self.attacker:
            menu.offer("stop", f"It stops {fight[self.attacker].name}'s move", self.stop, *gift)
        menu.offer("deny", "Say no", self.deny, detail="They keep the token.")
        return menu

    def gift_asks(self, other: Fighter) -> list[Ask]:
        if self.token not in ("dragonball", *MAY_GIVE):
            return []
        kinds = {kind: token.title for kind, token in TOKENS.items()}
        optional = {NONE: "None"} if self.token in MAY_GIVE else {}
        return [pick("gift", f"Token that {other.name} gains", optional | kinds)]

    def pay(self, play: Play, gift: str) -> None:
        me, other = play.fight[self.who], play.fight[self.at]
        spend(me, self.token, self.fusion)
        play.say("gm", f"{me.name} spends {names(self.token, self.fusion)}.", by=me)
        if gift == NONE:
            return
        if other.tokens(gift) < TOKENS[gift].supply:
            other.add_token(gift, 1)
            play.say("gm", f"{other.name} gains a {TOKENS[gift].title} token.", at=other)
        else:
            play.say("gm", f"There is no {TOKENS[gift].title} token left for {other.name} to gain.", at=other)

    def grant(self, play: Play, rage: int, heal: int, mp: int, gift: str = NONE, **effect: Any) -> None:
        me = play.fight[self.who]
        self.pay(play, gift)
        me.rage += rage
        heal, mp = restore(me, hp=heal, mp=mp)
        if gains := [f"{n:,} {name}" for n, name in ((rage, "Rage"), (heal, "HP"), (mp, "MP")) if n]:
            play.say("gain", f"{me.name} gains {', '.join(gains)}.", at=me, amount=heal)
        rulings.modify(play, play.fight[self.at], NUMBERS, **effect)

    def stop(self, play: Play, gift: str = NONE) -> None:
        self.pay(play, gift)
        play.fight.agenda = [step for step in play.fight.agenda if step.who != self.attacker]
        play.say("gm", f"{play.fight[self.attacker].name}'s move is stopped.")

    def deny(self, play: Play) -> None:
        me = play.fight[self.who]
        me.refused.append("token")
        play.say("gm", f"The GM says no, and {me.name} keeps the token.", at=me)


class SenzuPrice(Step):
    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = Menu(None, f"The Senzu calms {me.name}, who has {me.rage:,} Rage. How much do they lose?")
        menu.offer("calm", "Take Rage", self.calm, number("amount", "Rage lost", most=me.rage))
        return menu

    def calm(self, play: Play, amount: int) -> None:
        me = play.fight[self.who]
        me.rage -= amount
        play.say("gm", f"{me.name} loses {amount:,} Rage.", at=me)
