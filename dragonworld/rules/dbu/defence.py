"""The second event of an attack: each target chooses a defence, and the GM rules on the unusual ones."""

from dragonworld.rules.board import Threat
from dragonworld.rules.dbu import clash, formulas
from dragonworld.rules.dbu.clash import Attack, Mark
from dragonworld.rules.dbu.sheet import FORMULAS, Fight, Fighter, Play
from dragonworld.rules.dice import Pool
from dragonworld.rules.shared.asks import MOST, number, pick
from dragonworld.rules.shared.play import Menu, Step, added, count, target

UNSETTLED = ("choosing", "defend", "intervene")


class Defences(Step):
    """Stays on the agenda until every target's defence is settled."""

    attack: Attack
    marks: list[Mark]

    def waiting(self, fight: Fight) -> Mark | None:
        return next((m for m in self.marks if m.defence in UNSETTLED and fight[m.at].standing), None)

    def menu(self, fight: Fight) -> Menu | None:
        if (mark := self.waiting(fight)) is None:
            return None
        me = fight[mark.at]
        blow = f"{fight[self.who].name}'s {self.attack.technique.name}"
        if mark.defence == "defend":
            return self.defend_menu(mark, me, blow)
        if mark.defence == "intervene":
            return self.intervene_menu(fight, mark, me, blow)
        menu = Menu(me, f"How does {me.name} meet {blow}?")
        menu.group = "Defence"
        worn = f", −{me.stacks} for Diminishing Defense" if me.stacks else ""
        detail = f"Roll {formulas.spell(me.formula('dodge'))}{worn}."
        menu.offer("dodge", "Dodge", lambda play: self.settle(play, mark, "roll"), detail=detail)
        menu.offer(
            "defend",
            "Defend",
            lambda play: self.defend(play, mark, me),
            cost="1 Counter Action",
            detail="Say how in your post. The GM rules on it.",
            unless=None if me.counters else "You have no Counter Action left this round.",
        )
        if self.helpers(fight, me) and not mark.asked:
            detail = "The GM rules on it."
            menu.offer(
                "intervene", "An ally Intervenes", lambda play: self.call(play, mark, me), detail=detail
            )
        menu.offer(
            "take", "Take the hit", lambda play: self.settle(play, mark, "none"), detail="Roll nothing."
        )
        return menu

    def defend_menu(self, mark: Mark, me: Fighter, blow: str) -> Menu:
        def roll(play: Play, roll: str, amount: int) -> None:
            mark.roll, mark.bonus = roll, amount
            self.settle(play, mark, "roll")

        def brace(play: Play, amount: int) -> None:
            mark.braced = amount
            self.settle(play, mark, "none")

        menu = Menu(None, f"{me.name} uses the Defend Maneuver against {blow}. What does it do?")
        bonus = number("amount", "Bonus to that roll", least=-MOST)
        menu.offer("clash", "They roll against the Strike", roll, pick("roll", "They roll", FORMULAS), bonus)
        menu.offer("brace", "They are hit, but braced", brace, number("amount", "Less damage by", me.soak))
        menu.offer("avoid", "They avoid it", lambda play: self.settle(play, mark, "avoided"))
        return menu

    def intervene_menu(self, fight: Fight, mark: Mark, me: Fighter, blow: str) -> Menu:
        def cover(play: Play, at: str) -> None:
            play.say("gm", f"{fight[at].name} takes the hit for {me.name}.", by=fight[at], at=me)
            mark.at = at
            self.settle(play, mark, "none")

        def deny(play: Play) -> None:
            play.say("gm", f"The GM rules that nobody Intervenes for {me.name}.", at=me)
            self.settle(play, mark, "choosing")

        menu = Menu(None, f"Does an ally Intervene between {me.name} and {blow}?")
        if helpers := self.helpers(fight, me):
            menu.offer("cover", "An ally takes the hit", cover, target(helpers, "Ally"))
            menu.offer("avoid", "An ally deflects it", lambda play: self.settle(play, mark, "avoided"))
        menu.offer("deny", "Nobody does", deny)
        return menu

    def helpers(self, fight: Fight, me: Fighter) -> list[Fighter]:
        involved = {self.who, *(mark.at for mark in self.marks)}
        return [ally for ally in fight.allies(me) if ally.id not in involved]

    def defend(self, play: Play, mark: Mark, me: Fighter) -> None:
        me.counters -= 1
        play.say("move", f"{me.name} spends a Counter Action to Defend.", by=me)
        self.settle(play, mark, "defend")

    def call(self, play: Play, mark: Mark, me: Fighter) -> None:
        mark.asked = True
        play.say("move", f"{me.name} looks to an ally to Intervene.", by=me)
        self.settle(play, mark, "intervene")

    def settle(self, play: Play, mark: Mark, defence: str) -> None:
        mark.defence = defence
        play.then(self)

    def run(self, play: Play) -> None:
        fight = play.fight
        clash.resolve(play, fight[self.who], self.attack, [m for m in self.marks if fight[m.at].standing])

    def threats(self, fight: Fight) -> dict[str, Threat]:
        return {mark.at: self.threat(fight[self.who], mark) for mark in self.marks}

    def threat(self, me: Fighter, mark: Mark) -> Threat:
        attack = self.attack
        penalty = added(clash.strike_penalties(me, attack.stacks, mark.far))
        parts = (
            f"Strike {formulas.spell((*me.formula('strike'), Pool(0, 0, penalty)))}",
            f"Wound {formulas.spell(me.formula('wound'))}",
            f"{attack.wager:,} wagered" * (attack.wager > 0),
            count(attack.charges, "Energy Charge") * (attack.charges > 0),
            "Absolute" * attack.technique.absolute,
        )
        lands = mark.defence != "avoided" or attack.technique.absolute
        return Threat(f"{me.name}'s {attack.technique.name}", ", ".join(filter(None, parts)), lands)
