"""Martial attacks, on one's own post or as an attack of opportunity."""

from dragonworld.rules.board import EventKind, Term, Threat
from dragonworld.rules.martial_styles import damage, grapples
from dragonworld.rules.martial_styles.sheet import PASSED_OUT, Fight, Fighter, Play, dodge, holders
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Aimed, Menu, Step, added, total

TUMBLE_DC = 15


def hands_full(fight: Fight, me: Fighter) -> str | None:
    """Why this fighter cannot attack, if they cannot."""
    if PASSED_OUT in me.timers:
        return "You have passed out."
    if holders(fight, me) and fight.house["held_cannot_attack"]:
        return "You are held, so by house rule you must escape first."
    return holding(fight, me)


def holding(fight: Fight, me: Fighter) -> str | None:
    if me.hold and fight.house["holding_takes_post"]:
        return f"By house rule, holding {fight[me.hold.victim].name} takes your post."
    return None


def connects(fight: Fight, face: int, lead: int) -> bool:
    """Whether an attack hits, with its total this far over the Dodge."""
    if face == 1 and fight.house["botch"]:
        return False
    return face == 20 or lead >= (0 if fight.house["tie_hits"] else 1)


def strike(play: Play, me: Fighter, foe: Fighter) -> None:
    die = play.roll(me, 20, "attack")
    attack, against = total("Attack", die, *me.attack_terms()), dodge(play.fight, foe)
    botch = die.value == 1 and play.house["botch"]
    scores = f"{me.name} attacks {foe.name}: {attack.total:,} against Dodge {against.total:,}"
    if connects(play.fight, die.value, attack.total - against.total):
        how = "a natural 20" if die.value == 20 else "a hit"
        play.say("attack", f"{scores}, {how}.", attack, against, by=me, at=foe)
        play.then(Hit(me.id, foe.id, critical=die.value == 20))
    else:
        play.say("miss", f"{scores}, {'a botch' if botch else 'a miss'}.", attack, against, by=me, at=foe)


def damage_range(me: Fighter, least: int, times: int = 1) -> str:
    bonus = me.str_modifier + added(me.ruled("damage"))
    low, high = (max(least, face + bonus) * times for face in (1, me.damage_die))
    return f"{low:,}–{high:,}"


class Hit(Aimed):
    critical: bool = False

    def span(self, fight: Fight) -> str:
        return damage_range(fight[self.who], fight.house["least_damage"], 1 + self.critical)

    def menu(self, fight: Fight) -> Menu:
        me, foe = fight[self.who], fight[self.at]
        menu = Menu(me, f"{me.name} has hit {foe.name}. Deal damage, or make it a grapple?")
        menu.group = "Your hit"
        doubled = ", doubled for the natural 20" if self.critical else ""
        menu.offer("damage", "Deal damage", self.damage, detail=f"{self.span(fight)} damage{doubled}.")
        stake = number("stamina", "Stamina to stake", me.stamina // 2, most=me.stamina)
        detail = f"DC {me.strength + me.grapple:,} plus your stake. Each later post costs 10% of the stake."
        unless = f"You are holding {fight[me.hold.victim].name}." if me.hold else hands_full(fight, me)
        menu.offer("grapple", "Grapple", self.grapple, stake, detail=detail, unless=unless)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        forecast = f"hits for {self.span(fight)}, or grapples"
        return {self.at: Threat(f"{fight[self.who].name}'s strike", forecast, True)}

    def damage(self, play: Play) -> None:
        me = play.fight[self.who]
        terms = [
            play.roll(me, me.damage_die, "damage"),
            Term("Str modifier", me.str_modifier),
            *me.ruled("damage"),
        ]
        rolled = added(terms)
        dealt = max(rolled, play.house["least_damage"])
        blow = total(
            "Damage", *terms, Term("to the minimum", dealt - rolled), Term("critical", dealt * self.critical)
        )
        event: EventKind = "crit" if self.critical else "hit"
        damage.deal(play, me, [play.fight[self.at]], blow.total, "martial", blow, move="attack", event=event)

    def grapple(self, play: Play, stamina: int) -> None:
        grapples.seize(play, play.fight[self.who], play.fight[self.at], stamina)


class Opportunity(Aimed):
    def menu(self, fight: Fight) -> Menu | None:
        me, foe = fight[self.who], fight[self.at]
        if hands_full(fight, me):
            return None
        menu = Menu(me, f"{foe.name} is open to an attack of opportunity. Does {me.name} take it?")
        menu.group = "Attack of opportunity"
        menu.offer("attack", f"Attack {foe.name}", self.take, detail="They may try to tumble clear.")
        menu.offer("pass", "Let it go", self.decline)
        return menu

    def take(self, play: Play) -> None:
        me, foe = play.fight[self.who], play.fight[self.at]
        play.say("move", f"{me.name} takes an attack of opportunity on {foe.name}.", by=me, at=foe)
        play.then(Tumble(self.who, self.at))

    def decline(self, play: Play) -> None:
        me = play.fight[self.who]
        play.say("move", f"{me.name} lets the opening go.", by=me)


class Tumble(Aimed):
    def menu(self, fight: Fight) -> Menu | None:
        attacker, me = fight[self.who], fight[self.at]
        if hands_full(fight, me):
            return None
        menu = Menu(me, f"{attacker.name} strikes at an opening. Does {me.name} tumble?")
        menu.group = "Defence"
        detail = f"d{fight.house['tumble_die']}{me.tumble:+,} against DC {TUMBLE_DC}."
        menu.offer("tumble", "Tumble", self.tumble, detail=detail)
        menu.offer("stand", "Trust to Dodge", self.run)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        blow = f"{fight[self.who].name}'s attack of opportunity"
        return {self.at: Threat(blow, "is rolled unless they tumble", True)}

    def run(self, play: Play) -> None:
        strike(play, play.fight[self.who], play.fight[self.at])

    def tumble(self, play: Play) -> None:
        attacker, me = play.fight[self.who], play.fight[self.at]
        die = play.roll(me, play.house["tumble_die"], "tumble")
        roll = total("Tumble", die, Term("Tumble", me.tumble), *me.ruled("tumble"))
        scores = f"{roll.total:,} against DC {TUMBLE_DC}"
        if roll.total >= TUMBLE_DC:
            play.say("miss", f"{me.name} tumbles clear: {scores}.", roll, by=attacker, at=me)
        else:
            play.say("move", f"{me.name} fails to tumble: {scores}.", roll, by=me)
            self.run(play)


class Retreat(Step):
    def run(self, play: Play) -> None:
        me = play.fight[self.who]
        if holders(play.fight, me):
            play.say("status", f"{me.name} is caught, and cannot get away.", at=me)
        elif play.house["retreat_leaves"]:
            play.fall(me, "fled", "gets away")
        else:
            play.say("move", f"{me.name} falls back.", by=me)
