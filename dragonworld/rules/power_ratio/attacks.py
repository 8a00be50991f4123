"""From an attack's launch to each target's defence."""

from fractions import Fraction
from functools import partial

from msgspec import structs

from dragonworld.rules.asks import Several
from dragonworld.rules.board import Sum, Term, Threat
from dragonworld.rules.power_ratio import harm, karma, tables
from dragonworld.rules.power_ratio.powers import AREAS, NONE, Power
from dragonworld.rules.power_ratio.sheet import NO_DEFENCE, Attack, Fight, Fighter, Loose, Play
from dragonworld.rules.power_ratio.tables import HIGHEST_ROW_THAT_WORKS, exact, show
from dragonworld.rules.shared.play import Aimed, Menu, choices, target

PLAIN = Power("", "attack")
KINDS = {"physical": "Physical", "ki": "Ki", "both": "Both"}
ALIGNED_AT = 3


def launch(play: Play, me: Fighter, using: Power, amount: Fraction, at: str, kind: str, sure: bool) -> None:
    shifts = (
        Term("Strong", "strong" in me.traits and kind != "ki"),
        Term("Energized", "energized" in me.traits and kind != "physical"),
        *me.ruled("damage"),
    )
    power, lucky = me.power(amount), karma.shifts(play.fight, me, "attacks")
    attack = Attack(
        using, str(power), tuple(Term(s.label, int(s.value)) for s in shifts if s.value), lucky, sure
    )
    deed = f"uses {using.name} on" if using.id else "attacks"
    play.say(
        "attack",
        f"{me.name} {deed} {play.fight[at].name}, with power {show(power)}.",
        by=me,
        at=play.fight[at],
    )
    play.then(Defence(me.id, at, attack) if using.area == NONE else Spread(me.id, at, attack))


def come_round(play: Play, me: Fighter, loose: Loose) -> None:
    foe = play.fight[loose.at]
    play.say(
        "attack", f"{me.name}'s {loose.attack.using.name} comes round at {foe.name} again.", by=me, at=foe
    )
    play.then(Defence(me.id, foe.id, structs.replace(loose.attack, sure=False, tries=loose.attack.tries + 1)))


class Spread(Aimed):
    attack: Attack

    def menu(self, fight: Fight) -> Menu | None:
        rest = [fighter for fighter in fight.others(fight[self.who]) if fighter.id != self.at]
        if not rest:
            return None
        using = self.attack.using
        menu = Menu(
            None, f"{using.name} covers a {using.area} around {fight[self.at].name}. Who else is in it?"
        )
        caught = Several(name="at", label="Also caught", choices=choices(rest), most=len(rest))
        menu.offer("spread", "The attack goes ahead", self.run, caught)
        return menu

    def run(self, play: Play, at: tuple[str, ...] = ()) -> None:
        if at:
            play.say("gm", f"Also caught in it: {', '.join(play.fight[id].name for id in at)}.")
        play.then(*(Defence(self.who, id, self.attack) for id in (self.at, *at)))


class Defence(Aimed):
    attack: Attack
    tried: str = ""  # a defence that works, and waits for the GM to allow it

    def row(self, fight: Fight, defence: str) -> Sum:
        me, using = fight[self.at], self.attack.using
        dodging, has = defence == "dodge", using.variations
        quick = "fast" in me.traits and (dodging or not fight.house["fast_dodge_only"])
        shifts = (
            Term("Fast defender", -quick),
            Term("Slow attack", -(dodging and "slow" in has)),
            Term("Fast attack", int("fast" in has)),
            Term("Armor-Piercing", int("armor-piercing" in has)),
            Term("Area Effect", AREAS.index(using.area) * dodging),
            Term("Karma", -karma.shifts(fight, me, "defences")),
            *(Term(term.label, -term.value) for term in me.ruled("defence")),
        )
        return tables.row("Defence row", exact(self.attack.power) / me.power(), fight.house, *shifts)

    def immune(self, fight: Fight) -> bool:
        sign = {"good": 1, "evil": -1, NONE: 0}[self.attack.using.aligned]
        return sign * karma.of(fight, fight[self.at]) >= ALIGNED_AT

    def menu(self, fight: Fight) -> Menu | None:
        me, attack = fight[self.at], self.attack
        blow = f"{fight[self.who].name}'s {attack.using.name}"
        if self.tried:
            menu = Menu(None, f"By the table, {me.name} can {self.tried.title()} {blow}. Do you allow it?")
            menu.offer("allow", "Allow it", partial(self.succeed, self.tried))
            menu.offer("deny", "Deny it", self.deny)
            return menu
        if me.unable(NO_DEFENCE):
            return None
        menu = Menu(me, f"How does {me.name} meet {blow}?")
        menu.group = "Defence"
        spend = karma.asks(fight, me, "defences")
        if self.immune(fight):
            menu.offer("bounce", "Bounce it", self.bounce, target(fight.foes(me) or fight.others(me)))
            menu.offer("take", "Let it pass", self.run, detail="Your Karma makes it harmless.")
            return menu
        if attack.using.nonlethal != NONE and fight.house["karma_defends"]:
            if not spend:
                return None
            uses = karma.asks(fight, me, "defences", optional=False)
            menu.offer(
                "resist",
                "Resist it",
                self.resist,
                *uses,
                cost="1 Karma",
                detail="Only Karma defends against it.",
            )
            menu.offer("take", "Take it", self.run)
            return menu
        for defence, highest in HIGHEST_ROW_THAT_WORKS.items():
            works = self.row(fight, defence).total <= highest and not attack.sure
            detail = "It works." if works else "It fails, unless Karma helps." if spend else "It fails."
            if works and defence == "reflect" and (back := me.power() - exact(attack.power)) > 0:
                detail = f"It works, and sends back {show(back)}."
            menu.offer(defence, defence.title(), partial(self.defend, defence), *spend, detail=detail)
        lethal = attack.using.nonlethal == NONE
        detail = f"You {tables.result(harm.damage_row(fight, attack, me).total)}." if lethal else ""
        menu.offer("take", "Take it", self.run, detail=detail)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        power, mine, using = exact(self.attack.power), fight[self.at].power(), self.attack.using
        notes = [f"{show(power)} against {show(mine)}, or {tables.odds(power / mine)}", *using.traits]
        forecast = ", ".join(notes + ["a sure hit"] * self.attack.sure)
        return {self.at: Threat(f"{fight[self.who].name}'s {using.name}", forecast, not self.immune(fight))}

    def run(self, play: Play) -> None:
        attacker, me = play.fight[self.who], play.fight[self.at]
        if self.immune(play.fight):
            play.say("miss", f"{me.name}'s Karma makes it harmless.", by=attacker, at=me)
        else:
            harm.land(play, attacker, me, self.attack, sure=self.attack.sure)

    def bounce(self, play: Play, at: str) -> None:
        me, foe = play.fight[self.at], play.fight[at]
        play.say("attack", f"{me.name} is unharmed, and bounces it at {foe.name}.", by=me, at=foe)
        play.then(Defence(me.id, at, Attack(Power("bounce", "bounced attack"), self.attack.power)))

    def certainty(self, play: Play, spend: str) -> bool | None:
        """Spend the defender's Karma. True if the defence is sure, False if the hit is, None if neither."""
        karma.spend(play, play.fight[self.at], "defences", spend)
        if spend == karma.SURE:
            return None if self.attack.sure and play.house["sure_cancel"] else True
        return False if self.attack.sure else None

    def resist(self, play: Play, spend: str) -> None:
        attacker, me = play.fight[self.who], play.fight[self.at]
        if sure := self.certainty(play, spend):
            play.say("miss", f"{me.name} shrugs it off.", by=attacker, at=me)
        else:
            harm.land(play, attacker, me, self.attack, sure=sure is False)

    def defend(self, defence: str, play: Play, spend: str = karma.NONE) -> None:
        attacker, me = play.fight[self.who], play.fight[self.at]
        sure, row = self.certainty(play, spend), self.row(play.fight, defence)
        if sure is False or (sure is None and row.total > HIGHEST_ROW_THAT_WORKS[defence]):
            play.say("move", f"{me.name} tries to {defence.title()}, and fails.", row, by=me)
            harm.land(play, attacker, me, self.attack, sure=sure is False)
        elif sure is None and play.house["ask_defences"]:
            play.then(Defence(self.who, self.at, self.attack, defence))
        else:
            self.succeed(defence, play)

    def deny(self, play: Play) -> None:
        me = play.fight[self.at]
        play.say("gm", f"The GM denies {me.name}'s {self.tried.title()}.", at=me)
        harm.land(play, play.fight[self.who], me, self.attack, sure=False)

    def succeed(self, defence: str, play: Play) -> None:
        attacker, me, attack = play.fight[self.who], play.fight[self.at], self.attack
        verb = "Parries" if defence == "parry" else f"{defence.title()}s"
        play.say("miss", f"{me.name} {verb} it.", self.row(play.fight, defence), by=attacker, at=me)
        has = attack.using.variations
        if defence == "reflect":
            reflect(play, me, attacker, me.power() - exact(attack.power))
        elif "remote-control" in has or ("seeking" in has and attack.tries < play.house["seeking"]):
            attacker.loose.append(Loose(attack, me.id))


def reflect(play: Play, me: Fighter, attacker: Fighter, damage: Fraction) -> None:
    if damage <= 0:
        return
    if play.house["reflect_flat"]:
        share = min(Fraction(1), damage / attacker.power())
        harm.drain(play, me, attacker, share, f"{show(damage)} comes back", move="reflect")
    else:
        harm.land(play, me, attacker, Attack(Power("reflect", "Reflect"), str(damage)), sure=False)
