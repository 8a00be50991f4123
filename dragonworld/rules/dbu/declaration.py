"""The first event of an attack: its targets are named, the GM places them, and the Ki is paid."""

from collections.abc import Sequence

from dragonworld.rules.asks import Ask, Several
from dragonworld.rules.board import Threat
from dragonworld.rules.dbu import sheet
from dragonworld.rules.dbu.clash import Attack, Mark
from dragonworld.rules.dbu.defence import Defences
from dragonworld.rules.dbu.sheet import LONG_RANGE, Fight, Fighter, Play, Technique
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Menu, Step, choices, count

FARTHEST = 10_000


class Declaration(Step):
    technique: Technique
    targets: tuple[str, ...]
    wager: int

    def named(self, fight: Fight) -> list[Fighter]:
        return [fight[id] for id in self.targets if fight[id].standing]

    def stands(self, fight: Fight) -> bool:
        return bool(fight[self.who].standing and self.named(fight))

    def reaches(self, me: Fighter, distance: int) -> bool:
        return self.technique.reach == "ranged" or distance <= me.melee_range

    def menu(self, fight: Fight) -> Menu | None:
        me, named, technique = fight[self.who], self.named(fight), self.technique
        known = me.distances.get(named[0].id)
        single = technique.area == "none"
        if single and not fight.house["ask_before"] and known is not None and self.reaches(me, known):
            return None
        question = "How far apart are they?" if single else f"Who is inside the {technique.shape}?"
        names = ", ".join(fighter.name for fighter in named)
        menu = Menu(None, f"{me.name} declares {technique.name} at {names}. {question}")
        terms = (
            number(
                "forced", "Forced wager", help="If an effect compels one. What Ki cannot meet, Life does."
            ),
            number("soak", "Percent of Soak that applies", fight.house["soak"], most=1000),
        )
        if single:
            reach = f"Melee Range is {me.melee_range}. " if technique.reach == "melee" else ""
            help = f"{reach}Long Range starts at {LONG_RANGE}."
            distance = number("distance", "Distance in squares", known or 1, 1, FARTHEST, help)
            menu.offer("proceed", "The attack goes ahead", self.place, distance, *terms)
        else:
            menu.offer("proceed", "The attack goes ahead", self.fill, *area_asks(fight, me, named), *terms)
        detail = "The action is spent, but no Ki."
        menu.offer("stop", "An Instant Maneuver stops it", self.stop, detail=detail)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        blow = f"{fight[self.who].name}'s {self.technique.name}"
        return dict.fromkeys(self.targets, Threat(blow, "is declared, and waits on the GM", True))

    def run(self, play: Play) -> None:
        self.place(play, play.fight[self.who].distances[self.targets[0]], 0, play.house["soak"])

    def place(self, play: Play, distance: int, forced: int, soak: int) -> None:
        me, foe = play.fight[self.who], play.fight[self.targets[0]]
        me.distances[foe.id] = foe.distances[me.id] = distance
        if self.reaches(me, distance):
            self.commit(play, [Mark(foe.id, far=distance >= LONG_RANGE)], forced, soak)
        else:
            away = count(distance, "square")
            play.say("gm", f"{foe.name} is {away} away, out of {me.name}'s reach. Nothing is spent.", by=me)

    def fill(self, play: Play, inside: Sequence[str], far: Sequence[str], forced: int, soak: int) -> None:
        play.say("gm", f"Inside the area: {', '.join(play.fight[id].name for id in inside) or 'nobody'}.")
        self.commit(play, [Mark(id, far=id in far) for id in inside], forced, soak)

    def stop(self, play: Play) -> None:
        me = play.fight[self.who]
        me.actions = max(0, me.actions - play.house["attack_actions"])
        play.say("gm", f"An Instant Maneuver stops {me.name}'s attack.", by=me)

    def commit(self, play: Play, marks: list[Mark], forced: int, soak: int) -> None:
        """Instants come before payment, so the fighter may have less than when they declared."""
        fight, technique = play.fight, self.technique
        me = fight[self.who]
        if technique.cost > sheet.spendable(fight, me):
            play.say("status", f"{me.name} can no longer pay for {technique.name}.", by=me)
            return
        free = sheet.wagerable(fight, me, technique.cost)
        wager = max(min(self.wager, free), forced)
        sheet.pay(fight, me, technique.cost)
        if wager > free:
            me.life = max(0, me.life - wager)
            play.say("harm", f"{me.name} pays a forced wager of {wager:,} from Life.", at=me, amount=wager)
        else:
            me.ki -= wager
            me.capacity -= wager
            if paid := technique.cost + wager:
                wagered = f", {wager:,} of it as a {'forced ' * (wager == forced)}wager" if wager else ""
                play.say("status", f"{me.name} pays {paid:,} Ki{wagered}.", by=me)
        me.actions = max(0, me.actions - play.house["attack_actions"])
        me.attacks += 1
        me.absolutes += technique.absolute
        attack = Attack(technique, wager, me.charges, sheet.offense_stacks(fight, me.attacks), soak)
        me.charges = 0
        play.then(Defences(me.id, attack, marks))


def area_asks(fight: Fight, me: Fighter, named: list[Fighter]) -> list[Ask]:
    others, ticked = choices(fight.others(me)), tuple([fighter.id for fighter in named])
    return [
        Several(name="inside", label="Inside it", choices=others, most=len(others), ticked=ticked),
        Several(name="far", label=f"At Long Range ({LONG_RANGE}+ squares)", choices=others, most=len(others)),
    ]
