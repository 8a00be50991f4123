"""The last three events of an attack: Strike against each defence, the Wound, and what follows from it."""

from typing import Any

from msgspec import Struct

from dragonworld.rules.asks import Switch
from dragonworld.rules.board import Sum, Term
from dragonworld.rules.dbu.sheet import (
    FORMULAS,
    MOST_ACTIONS,
    NUMBERS,
    Fight,
    Fighter,
    Play,
    Technique,
    throw,
)
from dragonworld.rules.shared import rulings
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Menu, Step, added, count, total


class Attack(Struct, frozen=True):
    technique: Technique
    wager: int
    charges: int
    stacks: int  # of Diminishing Offense
    soak: int  # the percentage of it that applies


class Mark(Struct, omit_defaults=True):
    """One target, and how they meet the attack."""

    at: str
    far: bool = False
    defence: str = "choosing"  # then "defend" or "intervene" for the GM, and last "roll", "none" or "avoided"
    roll: str = "dodge"
    bonus: int = 0
    braced: int = 0
    asked: bool = False  # for an ally to Intervene


def strike_penalties(me: Fighter, stacks: int, far: bool) -> list[Term]:
    return [
        Term("Diminishing Offense", -stacks * me.base_tier),
        Term("Long Range", -2 * me.base_tier * far),
    ]


def roll_wound(play: Play, me: Fighter, attack: Attack) -> list[Term]:
    own = throw(play, me, "wound")
    charges = play.roll(me, attack.technique.charge_die, "charge", attack.charges * me.tier, "Energy Charges")
    return [*own, charges, Term("wager", attack.wager)]


def resolve(play: Play, me: Fighter, attack: Attack, marks: list[Mark]) -> None:
    fight = play.fight
    strike: list[Term] = []
    wound: list[Term] = []
    follow_ups = []
    for mark in marks:
        foe = fight[mark.at]
        if not play.house["one_roll"]:
            strike, wound = [], []
        if mark.defence == "roll":
            strike = strike or throw(play, me, "strike")
            penalties = strike_penalties(me, attack.stacks, mark.far)
            hit = contest(play, me, foe, total("Strike", *strike, *penalties), mark)
        elif not (hit := mark.defence == "none"):
            play.say("miss", f"{foe.name} avoids {attack.technique.name}.", by=me, at=foe)
        if hit or attack.technique.absolute:
            wound = wound or roll_wound(play, me, attack)
            dealt = deal(play, me, foe, attack, mark, wound, hit)
            if (hit or dealt) and play.house["ask_after"]:  # a hit for 0 can still set off on-hit effects
                follow_ups.append(FollowUp(me.id, foe.id, dealt, hit))
        foe.stacks += foe.stacks_per_attack
    play.then(*follow_ups)


def contest(play: Play, me: Fighter, foe: Fighter, strike: Sum, mark: Mark) -> bool:
    worn = Term("Diminishing Defense", -foe.stacks if mark.roll == "dodge" else 0)
    defence = total(
        FORMULAS[mark.roll], *throw(play, foe, mark.roll, "dodge"), worn, Term("Defend", mark.bonus)
    )
    hit: bool = strike.total >= defence.total + play.house["tie_defends"]
    text = f"{me.name}'s Strike {strike.total:,} against {foe.name}'s {defence.label} {defence.total:,}"
    play.say(
        "attack" if hit else "miss", f"{text}: a {'hit' if hit else 'miss'}.", strike, defence, by=me, at=foe
    )
    return hit


def deal(
    play: Play, me: Fighter, foe: Fighter, attack: Attack, mark: Mark, wound: list[Term], hit: bool
) -> int:
    fight = play.fight
    rolled = added(wound)
    soak = max(0, foe.soak + added(foe.ruled("soak")))
    damage = total(
        "Damage",
        *wound,
        Term("halved for a miss", 0 if hit else fight.share(rolled, 50) - rolled),
        Term("Soak", -fight.share(soak, attack.soak)),
        Term("Damage Reduction", -foe.reduction),
        Term("Defend", -mark.braced),
    )
    if damage.total < 0:
        damage = total("Damage", *damage.terms, Term("to the minimum", -damage.total))
    dealt, name = damage.total, attack.technique.name
    foe.life = max(0, foe.life - dealt)
    if hit:
        text = f"{me.name}'s {name} hits {foe.name} for {dealt:,}."
    else:
        text = f"{name} is Absolute, so {foe.name} takes {dealt:,} all the same."
    move = attack.technique.id or "attack"
    play.say("hit" if hit else "harm", text, damage, by=me, at=foe, amount=dealt, move=move)
    return dealt


class FollowUp(Step):
    """Health Thresholds, Bonus Momentum and conditions are in chapters that we do not have."""

    at: str
    dealt: int
    hit: bool

    def menu(self, fight: Fight) -> Menu:
        foe = fight[self.at]
        left = f"{foe.name} lost {self.dealt:,} Life and has {foe.life:,} of {foe.max_life:,}."
        if not self.hit:
            left += " It was a miss, so only Health Thresholds count, not hit or damage effects."
        elif not self.dealt:
            left += " It was a hit all the same."
        menu = Menu(None, f"{left} Does anything follow?")
        menu.offer("continue", "Nothing follows", self.run, flow=True)
        menu.offer(
            "rule",
            "Something follows",
            self.rule,
            Switch(name="threshold", label=f"{foe.name} falls through a Health Threshold"),
            number("momentum", f"Bonus actions for {fight[self.who].name}", most=3),
            *rulings.modifier_asks(NUMBERS),
            detail=f"A Health Threshold, Bonus Momentum, or a condition on {foe.name}.",
        )
        return menu

    def rule(self, play: Play, threshold: bool, momentum: int, **condition: Any) -> None:
        me, foe = play.fight[self.who], play.fight[self.at]
        if threshold:
            play.say("gm", f"{me.name} knocks {foe.name} through a Health Threshold.", by=me, at=foe)
        if momentum:
            me.actions = min(MOST_ACTIONS, me.actions + momentum)
            play.say("gm", f"{me.name} gains {count(momentum, 'action')} from Bonus Momentum.", at=me)
        rulings.modify(play, foe, NUMBERS, **condition)
