"""What a fighter spends their actions on."""

from functools import partial

from dragonworld.rules.asks import Ask, Several
from dragonworld.rules.dbu import sheet
from dragonworld.rules.dbu.declaration import Declaration
from dragonworld.rules.dbu.sheet import MOST_ABSOLUTES, MOST_CHARGES, NUMBERS, Fight, Fighter, Play, Technique
from dragonworld.rules.shared import rulings
from dragonworld.rules.shared.asks import number, pick
from dragonworld.rules.shared.play import Menu, Step, choices, count, target


def turn_menu(fight: Fight, me: Fighter) -> Menu:
    menu = Menu(me, f"What does {me.name} do? {count(me.actions, 'action')} left.")
    menu.group = "Attacks"
    basic = Technique("", "Basic Attack", fight.house["basic_cost"])
    offer_attack(menu, fight, me, basic, pick("reach", "Reach", sheet.REACHES))
    for technique in me.techniques:
        offer_attack(menu, fight, me, technique)

    menu.group = "Other actions"
    takes = fight.house["charge_actions"]
    full = f"An attack holds at most {MOST_CHARGES} Energy Charges." if me.charges >= MOST_CHARGES else None
    menu.offer(
        "charge",
        "Energy Charge",
        partial(charge, me),
        cost=count(takes, "action"),
        detail=f"+{me.tier}d6 Wound on your next attack (d8s on a Signature). The GM names the Ki cost.",
        unless=full or short_of_actions(me, takes),
    )
    detail = "Move, recover or anything else. Describe it in your post, and the GM rules on it."
    menu.offer("maneuver", "Another Maneuver", partial(maneuver, me), cost="1 action", detail=detail)
    menu.offer("end", "End turn", partial(end, me), flow=True)
    return menu


def short_of_actions(me: Fighter, takes: int) -> str | None:
    return f"It takes {count(takes, 'action')}." if takes > me.actions else None


def offer_attack(menu: Menu, fight: Fight, me: Fighter, technique: Technique, *asks: Ask) -> None:
    takes = fight.house["attack_actions"]
    unless = short_of_actions(me, takes)
    if technique.cost > sheet.spendable(fight, me):
        unless = f"It costs {technique.cost:,} Ki, and you have {me.ki:,} Ki and {me.capacity:,} Capacity."
    elif technique.absolute and me.absolutes >= MOST_ABSOLUTES:
        unless = f"You have made {MOST_ABSOLUTES} Absolute Attacks this round."
    others = fight.others(me)
    aim = (
        target(fight.foes(me))
        if technique.area == "none"
        else Several(name="at", label="Aim to catch", choices=choices(others), least=1, most=len(others))
    )
    most = min(me.max_capacity // 2, sheet.wagerable(fight, me, technique.cost))
    penalty = sheet.offense_stacks(fight, me.attacks + 1) * me.base_tier
    notes = [
        summary(technique) * bool(technique.id),
        f"Diminishing Offense: −{penalty} Strike." * (penalty > 0),
    ]
    menu.offer(
        "technique" if technique.id else "attack",
        technique.name,
        partial(declare, me),
        aim,
        *asks,
        number("wager", "Ki wager", most=most, help="Added to the Wound."),
        given=(("using", technique.id),) if technique.id else (),
        cost=count(takes, "action") + (f", {technique.cost:,} Ki" if technique.cost else ""),
        detail=" ".join(filter(None, notes)),
        unless=unless,
    )


def summary(technique: Technique) -> str:
    marks = ["Signature" * technique.signature, "Absolute" * technique.absolute]
    return ", ".join(filter(None, [sheet.REACHES[technique.reach], technique.shape.lower(), *marks])) + "."


def declare(
    me: Fighter, play: Play, at: str | tuple[str, ...], wager: int, using: str = "", reach: str = ""
) -> None:
    technique = (
        me.technique(using) if using else Technique("", "Basic Attack", play.house["basic_cost"], reach)
    )
    targets = (at,) if isinstance(at, str) else at
    names = ", ".join(play.fight[id].name for id in targets)
    play.say("move", f"{me.name} declares {technique.name} at {names}.", by=me)
    play.then(Declaration(me.id, technique, targets, wager))


def charge(me: Fighter, play: Play) -> None:
    me.actions -= play.house["charge_actions"]
    play.say("move", f"{me.name} gathers energy.", by=me)
    play.then(ChargeCost(me.id))


def maneuver(me: Fighter, play: Play) -> None:
    me.actions -= 1
    # They may have moved, so the GM is asked for distances again.
    me.distances.clear()
    for other in play.fight.fighters:
        other.distances.pop(me.id, None)
    play.say("move", f"{me.name} makes a Maneuver.", by=me)
    play.then(Maneuver(me.id))


def end(me: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} ends their turn.", by=me)
    play.end_turn()


class ChargeCost(Step):
    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = Menu(None, f"{me.name} takes an Energy Charge. What does it cost?")
        menu.offer(
            "price", "They gain it", self.gain, number("amount", "Ki cost", most=sheet.spendable(fight, me))
        )
        menu.offer("deny", "They cannot pay for it", self.deny)
        return menu

    def gain(self, play: Play, amount: int) -> None:
        me = play.fight[self.who]
        sheet.pay(play.fight, me, amount)
        me.charges = min(MOST_CHARGES, me.charges + 1)
        play.say(
            "status", f"{me.name} pays {amount:,} Ki and holds {count(me.charges, 'Energy Charge')}.", by=me
        )

    def deny(self, play: Play) -> None:
        me = play.fight[self.who]
        play.say("gm", f"The GM rules that {me.name} gains no Energy Charge.", at=me)


class Maneuver(Step):
    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = rulings.open_ruling(fight, me, f"{me.name} makes a Maneuver.", NUMBERS)
        menu.offer(
            "recover",
            "They recover",
            self.recover,
            number("life", "Life regained", most=me.max_life - me.life),
            number("ki", "Ki regained", most=me.max_ki - me.ki),
        )
        return menu

    def recover(self, play: Play, life: int, ki: int) -> None:
        me = play.fight[self.who]
        me.life += life
        me.ki += ki
        play.say("gain", f"{me.name} regains {life:,} Life and {ki:,} Ki.", at=me, amount=life)
