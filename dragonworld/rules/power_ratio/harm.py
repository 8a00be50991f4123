"""What an attack does once it lands: lost power, a Nonlethal effect, or death and the ways round it."""

from fractions import Fraction

from dragonworld.rules.asks import Ratio, Several
from dragonworld.rules.board import EventKind, Sum, Term
from dragonworld.rules.power_ratio import karma, tables
from dragonworld.rules.power_ratio.powers import NONE, NONLETHAL
from dragonworld.rules.power_ratio.sheet import (
    NO_ATTACK,
    NO_DEFENCE,
    STUNNED,
    Attack,
    Fight,
    Fighter,
    Play,
)
from dragonworld.rules.power_ratio.tables import LOSSES, SLOW_KILL, VAPORIZED, exact, show
from dragonworld.rules.shared.asks import choose, number
from dragonworld.rules.shared.play import Menu, Step, count, total

STUNNED_FOR = 4
WEAK_SPOTS = {"part": "a certain body part", "cell": "a certain cell", "all": "every part of them"}


def damage_row(fight: Fight, attack: Attack, foe: Fighter) -> Sum:
    ratio, house = exact(attack.power) / foe.power(), fight.house
    lucky = Term("attacker's Karma", int(attack.karma))
    if (kind := attack.using.nonlethal) == NONE:
        return tables.row(
            "Damage row", ratio, house, *attack.shifts, lucky, Term("Tough", -("tough" in foe.traits))
        )
    guarded = Term("defender's Karma", -karma.shifts(fight, foe, "defences"))
    return tables.row("Row", ratio, house, Term(kind.title(), NONLETHAL[kind][0]), lucky, guarded)


def land(play: Play, me: Fighter, foe: Fighter, attack: Attack, *, sure: bool) -> None:
    row, blow = damage_row(play.fight, attack, foe), f"{me.name}'s {attack.using.name}"
    move = attack.using.id or "attack"
    if attack.using.nonlethal != NONE:
        if sure or row.total >= 1:
            play.say("hit", f"{blow} works on {foe.name}.", row, by=me, at=foe)
            disable(play, foe, attack.using.nonlethal)
        else:
            play.say("miss", f"{blow} is too weak to work on {foe.name}.", row, by=me, at=foe)
    elif row.total < SLOW_KILL:
        drain(play, me, foe, LOSSES[row.total], f"{blow} hits", row, move=move)
    else:
        play.say("hit", f"{blow} deals {foe.name} a killing blow.", row, by=me, at=foe)
        play.then(Doom(foe.id, row.total, killer=me.id, move=move))


def drain(
    play: Play,
    by: Fighter,
    foe: Fighter,
    share: Fraction,
    cause: str,
    *sums: Sum,
    move: str = "",
    kind: EventKind = "hit",
) -> None:
    before = foe.power()
    foe.set_power(before * (1 - share), play.house)
    text = f"{cause}: {foe.name} falls from {show(before)} to {show(foe.power())}."
    play.say(kind, text, *sums, by=by, at=foe, amount=int(before * share), move=move)


def passes(play: Play, roll: int, score: Fraction | int) -> bool:
    return roll <= score if play.house["roll_under"] else roll >= score


def disable(play: Play, foe: Fighter, kind: str) -> None:
    if kind == "stunning":
        foe.timers[STUNNED] = STUNNED_FOR
        play.say("status", f"{foe.name} cannot attack or defend for {STUNNED_FOR} rounds.", at=foe)
    elif kind == "incapacitating":
        foe.incapacitated = True
        play.say("status", f"{foe.name} cannot attack or defend for the Scene.", at=foe)
    else:
        roll, cool = (
            total("Roll", play.roll(foe, 10, "cool")),
            total("Cool", Term("Cool", foe.cool), *foe.ruled("cool")),
        )
        calm = passes(play, roll.total, cool.total)
        outcome = "keeps their cool" if calm else "is distracted for a round"
        play.say(
            "status",
            f"{foe.name} rolls {roll.total} against Cool {cool.total}, and {outcome}.",
            roll,
            cool,
            at=foe,
        )
        if not calm:
            play.then(Distracted(foe.id))


class Distracted(Step):
    def menu(self, fight: Fight) -> Menu:
        menu = Menu(None, f"{fight[self.who].name} is distracted for a round. What does that cost them?")
        costs = choose({NO_ATTACK: "They cannot attack", NO_DEFENCE: "They cannot defend"})
        menu.offer(
            "distract",
            "Give the result",
            self.rule,
            Several(name="loses", label="For one round", choices=costs, most=2),
        )
        return menu

    def rule(self, play: Play, loses: tuple[str, ...]) -> None:
        me = play.fight[self.who]
        for status in loses:
            # Defence must last past their own turn, until the one who distracted them has moved again.
            me.timers[status] = 2 if status == NO_DEFENCE else 1
        lost = " or ".join(
            word for status, word in ((NO_ATTACK, "attack"), (NO_DEFENCE, "defend")) if status in loses
        )
        play.say(
            "gm", f"{me.name} cannot {lost} for a round." if lost else f"It costs {me.name} nothing.", at=me
        )


class Doom(Step):
    """A kill row. Karma may cheat it, and then a Nigh Immortal may outlast it."""

    closing = True

    row: int
    accepted: bool = False
    killer: str = ""
    move: str = ""

    def menu(self, fight: Fight) -> Menu | None:
        me = fight[self.who]
        if not self.accepted and karma.spendable(fight, me):
            menu = Menu(me, f"{me.name} is about to die. Spend a point of Karma?")
            menu.group = "Karma"
            menu.offer("escape", "Escape death", self.escape, cost="1 Karma")
            menu.offer("accept", "Accept it", self.accept)
            return menu
        if weak_spot := next((power.immortal for power in me.techniques if power.immortal != NONE), None):
            menu = Menu(None, f"{me.name} dies only if {WEAK_SPOTS[weak_spot]} is destroyed. Has it been?")
            left = Ratio(
                name="left", label="Share of their current power left", least=0, most=1, default="1/3"
            )
            menu.offer("survive", "No, they survive", self.survive, left)
            menu.offer("destroy", "Yes", self.run)
            return menu
        return None

    def escape(self, play: Play) -> None:
        me = play.fight[self.who]
        play.fight[me.entrant].karma -= 1
        play.say("status", f"{me.name} spends a point of Karma and escapes death.", by=me)
        if not play.house["escape_cancels"]:
            self.tell(play, LOSSES[-1], "The blow still tells")

    def accept(self, play: Play) -> None:
        self.accepted = True
        play.then(self)

    def survive(self, play: Play, left: str) -> None:
        self.tell(play, 1 - Fraction(left), f"{play.fight[self.who].name} will not die")

    def tell(self, play: Play, share: Fraction, cause: str) -> None:
        """The blow counts as damage only now that it is known how much of it is felt."""
        fight = play.fight
        drain(
            play, fight[self.killer or self.who], fight[self.who], share, cause, move=self.move, kind="harm"
        )

    def run(self, play: Play) -> None:
        me = play.fight[self.who]
        self.tell(play, Fraction(1), "It takes everything")
        if self.row == VAPORIZED:
            play.fall(me, "dead", "is vaporized")
        else:
            play.fall(me, "knocked-out", "is down and dying")
            play.then(SlowKill(me.id))


class SlowKill(Step):
    closing = True

    def stands(self, fight: Fight) -> bool:
        return fight[self.who].condition == "knocked-out"

    def menu(self, fight: Fight) -> Menu:
        menu = Menu(None, f"{fight[self.who].name} has suffered a slow kill. How long do they last?")
        menu.offer("die", "They die now", lambda play: play.fall(play.fight[self.who], "dead"))
        detail = "If the fight ends first, they are only knocked out."
        menu.offer(
            "linger", "They linger", self.linger, number("rounds", "Rounds", 3, 1, 1000), detail=detail
        )
        return menu

    def linger(self, play: Play, rounds: int) -> None:
        me = play.fight[self.who]
        me.dying = rounds
        play.say("gm", f"{me.name} has {count(rounds, 'round')} to live.", at=me)
