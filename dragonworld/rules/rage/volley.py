"""Launched blows: the target's defence, the GM's base damage, and each strike in turn."""

from functools import partial

from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Sum, Term, Threat
from dragonworld.rules.rage import harm, tokens
from dragonworld.rules.rage.sheet import (
    DISTRACTION,
    KINDS,
    PHYSICAL,
    Blow,
    Fight,
    Fighter,
    Play,
    aimed_with,
    edge,
)
from dragonworld.rules.rage.specials import SPECIALS
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Aimed, Menu, Step, added, count, total

STOP_MARGIN = 10
MOST_ACTIONS = 5
BLOCKED_DIFFERENTLY = ("blast", "wave")  # by how much, the GM says


def launch(play: Play, me: Fighter, *last: Step) -> None:
    """Resolve what is declared, then any move that closes the turn."""
    distractions = [
        Distraction(me.id, b.at, index) for index, b in enumerate(me.plan) if b.kind == DISTRACTION
    ]
    targets = dict.fromkeys(blow.at for blow in me.plan if blow.kind != DISTRACTION)
    play.then(*distractions, *(Volley(me.id, at) for at in targets), *last)
    play.end_turn()


def title(me: Fighter, blows: list[Blow]) -> str:
    if me.special:
        return SPECIALS[me.special].label
    return "combo" if me.actions > 1 else blows[0].name


def numbered(name: str, index: int) -> str:
    return f"{name}_{index + 1}" if index else name


class Distraction(Aimed):
    index: int
    scores: str = ""

    def stands(self, fight: Fight) -> bool:
        return super().stands(fight) and bool(fight[self.who].plan)

    def run(self, play: Play) -> None:
        fight, sides = play.fight, play.house["die"]
        me, foe = fight[self.who], fight[self.at]
        focus = Term("Focus", me.plan[self.index].focus)
        mine = total(me.name, play.roll(me, sides, "distraction"), edge(fight, me, "initiative"), focus)
        theirs = total(foe.name, play.roll(foe, sides, "distraction"), edge(fight, foe, "initiative"))
        self.scores = f"{me.name} tries to distract {foe.name}: {mine.total:,} against {theirs.total:,}."
        play.say("move", self.scores, mine, theirs, by=me, at=foe)
        play.then(self)

    def menu(self, fight: Fight) -> Menu | None:
        if not self.scores:
            return None
        effect = fight[self.who].plan[self.index].power // 2
        menu = Menu(
            None, f"{self.scores}{f' Power Points add +{effect} effect.' * (effect > 0)} What comes of it?"
        )
        bonus = number("amount", "Bonus to the next attack roll", 0, -100, 100, "Negative if it backfires.")
        menu.offer("rule", "Give the result", self.rule, bonus)
        return menu

    def rule(self, play: Play, amount: int) -> None:
        me = play.fight[self.who]
        if following := [blow for blow in me.plan[self.index :] if blow.kind != DISTRACTION]:
            following[0].opening += amount
        play.say("gm", f"The Distraction is worth {amount:+} to {me.name}'s next move.", at=me)


class Volley(Aimed):
    """All of a turn's blows at one target."""

    defence: str = ""  # dodge, block, counter, or "open" once a Counter has failed

    def blows(self, fight: Fight) -> list[Blow]:
        return [blow for blow in fight[self.who].plan if blow.at == self.at and blow.kind != DISTRACTION]

    def stands(self, fight: Fight) -> bool:
        return super().stands(fight) and bool(self.blows(fight))

    def sorts(self, fight: Fight) -> list[str]:
        """Like blows share one base damage."""
        return list(dict.fromkeys(map(describe, self.blows(fight))))

    def menu(self, fight: Fight) -> Menu:
        attacker, me, blows = fight[self.who], fight[self.at], self.blows(fight)
        attack = f"{attacker.name}'s {title(attacker, blows)}"
        if not self.defence:
            return self.defence_menu(fight, me, attack)
        if self.defence == "counter":
            beam = " A Beam is harder to counter." * any(blow.kind == "beam" for blow in blows)
            menu = Menu(None, f"{me.name} tries to Counter {attack}.{beam} Does it work?")
            damage = number("damage", f"Damage to {attacker.name}", 100)
            menu.offer("allow", "It works", self.counter, damage, detail="The attack is stopped.")
            menu.offer("deny", "It fails", self.fail_counter, detail="Every strike lands.")
            return menu
        stats = f"Strength {attacker.strength:,} against Def {me.defence:,}"
        menu = Menu(None, f"What base damage does {attack} deal to {me.name}? {stats}.")
        asks: list[Ask] = []
        for index, sort in enumerate(self.sorts(fight)):
            blow = next(blow for blow in blows if describe(blow) == sort)
            label, help = f"{sort}{', each' * (blow.balls > 1)}", KINDS[blow.kind].note
            asks.append(number(numbered("damage", index), label, blow.usual, help=help))
            if self.defence == "block" and blow.kind in BLOCKED_DIFFERENTLY:
                label = f"Bonus to the Block against {blow.name}"
                asks.append(
                    number(numbered("block", index), label, 0, -100, 100, "Negative makes it harder.")
                )
        menu.offer(
            "damage",
            "Roll the strikes",
            self.resolve,
            *asks,
            detail="Give it after Def, but before points and combos.",
        )
        return menu

    def defence_menu(self, fight: Fight, me: Fighter, attack: str) -> Menu:
        menu = Menu(me, f"How does {me.name} meet {attack}?")
        menu.group = "Defence"
        roll = f"d{fight.house['die']}{added(dodge_terms(fight, me)):+,}"
        details = {
            "dodge": f"{roll} against each strike, by house rule. Winning by 10 can stop a combo.",
            "block": "Each strike lands, less 4% for each point of a d20. A 1 takes 150%; a 20 returns half.",
            "counter": "Say how in your post. The GM rules on it.",
        }
        for defence, detail in details.items():
            menu.offer(defence, defence.title(), partial(self.defend, defence), detail=detail)
        tokens.offer(menu, fight, me, self)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        attacker, blows = fight[self.who], self.blows(fight)
        forecast = "; ".join(describe(blow) + describe_points(blow) for blow in blows)
        return {self.at: Threat(f"{attacker.name}'s {title(attacker, blows)}", forecast, True)}

    def defend(self, defence: str, play: Play) -> None:
        me = play.fight[self.at]
        self.defence = defence
        play.say("move", f"{me.name} chooses to {defence.title()}.", by=me)
        play.then(self)

    def fail_counter(self, play: Play) -> None:
        self.defence = "open"
        play.say("gm", f"{play.fight[self.at].name}'s Counter fails.")
        play.then(self)

    def counter(self, play: Play, damage: int) -> None:
        attacker, me = play.fight[self.who], play.fight[self.at]
        attacker.plan = []
        play.then(harm.RageGain(self.who, self.at))
        harm.hurt(
            play, me, attacker, damage, f"{me.name} Counters {attacker.name} for {damage:,}.", move="counter"
        )

    def resolve(self, play: Play, **ruled: int) -> None:
        fight = play.fight
        attacker, me, sorts = fight[self.who], fight[self.at], self.sorts(fight)
        play.then(harm.RageGain(self.who, self.at))
        for blow in self.blows(fight):
            index = sorts.index(describe(blow))
            damage = strike_damage(fight, attacker, blow, ruled[numbered("damage", index)])
            name, bonus = f"{attacker.name}'s {blow.name}", ruled.get(numbered("block", index), 0)
            for _ in range(blow.balls):
                if not self.stands(fight):
                    return
                if self.defence == "block" and not pierces(fight, blow):
                    harm.block(play, attacker, me, name, damage, blow.move, bonus)
                elif self.defence != "dodge" or not dodges(play, attacker, me, blow):
                    text = f"{name} hits {me.name} for {damage.total:,}."
                    harm.hurt(play, attacker, me, damage.total, text, damage, move=blow.move)


def describe(blow: Blow) -> str:
    many = f"{blow.balls} × " if blow.balls > 1 else ""
    return f"{many}{blow.name}" + (f" with {blow.mp:,} MP" if blow.mp else "")


def describe_points(blow: Blow) -> str:
    points = [
        f"{n} {name}" for n, name in ((blow.power, "Power"), (blow.rush, "Rush"), (blow.focus, "Focus")) if n
    ]
    return f" ({', '.join(points)})" if points else ""


def strike_damage(fight: Fight, me: Fighter, blow: Blow, base: int) -> Sum:
    house = fight.house
    percent = house["special_damage"] if me.special else house["combo_damage"] if me.actions > 1 else 100
    per_mille = blow.power * (100 if blow.kind == PHYSICAL else 25) + blow.rush * house["rush_point"] * 10
    ruled = 10 * added(me.ruled("damage"))
    # Each stage is worked from the base, so that the result is rounded once.
    plain, pointed, final = (
        fight.share(base, percent * max(0, 1000 + bonus), 100_000)
        for bonus in (0, per_mille, per_mille + ruled)
    )
    terms = Term("base", base), Term("in a combo", plain - base), Term("points", pointed - plain)
    return total("Damage", *terms, Term("GM's ruling", final - pointed))


def pierces(fight: Fight, blow: Blow) -> bool:
    return blow.kind == "beam" and bool(fight.house["beam_pierces"])


def attack_terms(fight: Fight, me: Fighter, blow: Blow) -> list[Term]:
    aim = edge(fight, me, aimed_with(fight, blow.kind))
    return [aim, Term("Focus", blow.focus), Term("Distraction", blow.opening), *me.ruled("attack")]


def dodge_terms(fight: Fight, me: Fighter) -> list[Term]:
    return [edge(fight, me, "speed"), *me.ruled("dodge")]


def dodges(play: Play, attacker: Fighter, me: Fighter, blow: Blow) -> bool:
    fight, sides = play.fight, play.house["die"]
    attack = total("Attack", play.roll(attacker, sides, "attack"), *attack_terms(fight, attacker, blow))
    dodge = total("Dodge", play.roll(me, sides, "dodge"), *dodge_terms(fight, me))
    dodged: bool = dodge.total >= attack.total + play.house["tie_hits"]
    text = f"{attacker.name}'s {blow.name}: {attack.total:,} against Dodge {dodge.total:,}"
    play.say(
        "miss" if dodged else "attack", f"{text}{', dodged' * dodged}.", attack, dodge, by=attacker, at=me
    )
    if dodge.total - attack.total >= STOP_MARGIN and (attacker.actions > 1 or attacker.special):
        attacker.stops += 1
        more = (SPECIALS[attacker.special].stops if attacker.special else 1) - attacker.stops
        name = title(attacker, [blow])
        if more:
            play.say("status", f"The {name} goes on: it takes {count(more, 'more such Dodge')} to stop it.")
        else:
            play.say("status", f"{me.name} stops the {name}.", by=me, at=attacker)
            attacker.plan = []
    return dodged
