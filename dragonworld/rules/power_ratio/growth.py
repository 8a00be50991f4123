"""Power-Ups, Modes, Multiform and Regeneration: the powers that change a fighter's own power."""

from fractions import Fraction
from itertools import count as upwards

import msgspec

from dragonworld.rules.power_ratio import harm
from dragonworld.rules.power_ratio.powers import Power
from dragonworld.rules.power_ratio.sheet import LONGEST_AWAKENINGS, Boost, Fight, Fighter, Play
from dragonworld.rules.power_ratio.tables import exact, show
from dragonworld.rules.shared.asks import MOST, pick
from dragonworld.rules.shared.play import Menu, Step, total

SHORT_TIME = 4
PROVOCATIONS = {
    "0": "Nothing",
    "1": "+1: innocents threatened, or a friend attacked",
    "2": "+2: innocents killed, or a loved one attacked",
    "3": "+3: a massacre",
}


def power_up(play: Play, me: Fighter, power: Power, amount: Fraction) -> None:
    # The turn that it is raised in counts it down once.
    lasts = SHORT_TIME + 1 if "short-time" in power.variations else None
    me.power_ups = [boost for boost in me.power_ups if boost.id != power.id]
    me.power_ups.append(Boost(power.id, power.name, str(amount), lasts))
    play.say(
        "status", f"{me.name} uses {power.name} (+{show(amount)}), and rises to {show(me.power())}.", by=me
    )


def awakening(fight: Fight, giver: Fighter, power: Power) -> str:
    return f"{power.name} from {fight[giver.entrant].name};"


def unawakened(fight: Fight, giver: Fighter, power: Power) -> list[Fighter]:
    mark = awakening(fight, giver, power)
    return [
        f for f in (giver, *fight.allies(giver), *fight.foes(giver)) if f"; {mark}" not in f"; {f.awakenings}"
    ]


def awaken(play: Play, me: Fighter, power: Power, amount: Fraction, at: str) -> None:
    fight = play.fight
    other = fight[at]
    for body in fight.bodies(other.entrant):
        body.basic = str(min(exact(body.basic) + amount, MOST))
        body.awakenings = f"{body.awakenings} {awakening(fight, me, power)}"[-LONGEST_AWAKENINGS:].strip()
    text = f"{me.name} uses {power.name} to Awaken {other.name} for good, to {show(other.power())}."
    play.say("status", text, by=me, at=other)


def try_mode(play: Play, me: Fighter, power: Power, bonus: int = 0) -> None:
    roll, skill = total("Roll", play.roll(me, 10, "mode")), power.mode_skill + bonus
    scores = f"{me.name} rolls {roll.total} against Mode Skill {show(skill)}"
    if harm.passes(play, roll.total, skill):
        me.modes.append(Boost(power.id, power.name, power.amount))
        play.say("status", f"{scores} and enters {power.name}, rising to {show(me.power())}.", roll, by=me)
    else:
        play.say("move", f"{scores}, and fails to enter {power.name}.", roll, by=me)


class Provocation(Step):
    using: str

    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = Menu(None, f"{me.name} reaches for {me.technique(self.using).name}. What has provoked them?")
        menu.offer("provoke", "Roll", self.roll, pick("bonus", "Added to the Mode Skill", PROVOCATIONS))
        return menu

    def roll(self, play: Play, bonus: str) -> None:
        me = play.fight[self.who]
        try_mode(play, me, me.technique(self.using), int(bonus))


def split(play: Play, me: Fighter, power: Power) -> None:
    fighters = play.fight.fighters
    me.copies = int(power.size)
    taken = {fighter.id for fighter in fighters}
    free = (n for n in upwards(2) if f"{me.id}-{n}" not in taken)
    place = [fighter.id for fighter in fighters].index(me.id)
    for offset in range(1, me.copies):
        copy, n = msgspec.convert(msgspec.to_builtins(me), Fighter), next(free)
        copy.id, copy.name, copy.actions, copy.loose, copy.prepared = (
            f"{me.id}-{n}",
            f"{me.name} {n}",
            0,
            [],
            [],
        )
        fighters.insert(place + offset, copy)
    play.say("status", f"{me.name} uses {power.name}: {me.copies} copies, each at {show(me.power())}.", by=me)


def regenerate(play: Play, me: Fighter, power: Power) -> None:
    before = me.power()
    me.set_power(before * power.size, play.house)
    text = f"{me.name} regenerates from {show(before)} to {show(me.power())}."
    play.say("gain", text, by=me, at=me, amount=int(me.power() - before))


def wear_off(play: Play, me: Fighter) -> None:
    for boost in me.power_ups:
        if boost.lasts == 1:
            play.say("status", f"{me.name}'s {boost.name} wears off.", at=me)
        if boost.lasts:
            boost.lasts -= 1
    me.power_ups = [boost for boost in me.power_ups if boost.lasts != 0]


def end_scene(play: Play) -> None:
    for fighter in play.fight.fighters:
        fighter.power_ups, fighter.modes, fighter.incapacitated = [], [], False
        fighter.prepared, fighter.preparing = fighter.prepared + fighter.preparing, []
    play.say("gm", "The Scene ends, and with it all Power-Ups, Modes and incapacitation.")
