from collections.abc import Collection
from fractions import Fraction
from math import ceil
from typing import Any

from dragonworld.rules.asks import Ask, Ratio, Switch
from dragonworld.rules.board import Badge, Bar, Stat
from dragonworld.rules.power_ratio import (
    attacks,
    bot,
    growth,
    harm,
    house,
    karma,
    lesson,
    powers,
    sheet,
    turn,
)
from dragonworld.rules.power_ratio.powers import MOST_COPIES, Power
from dragonworld.rules.power_ratio.sheet import MOST_POWER, TRAITS, VICES, VILLAINY, Fight, Fighter, Play
from dragonworld.rules.power_ratio.tables import HIGHEST_ROW_THAT_WORKS, show
from dragonworld.rules.ruleset import MOST_FIGHTERS, Values
from dragonworld.rules.shared.asks import MOST, number
from dragonworld.rules.shared.game import ANY_NUMBER, Game, Look
from dragonworld.rules.shared.play import Menu, Step, target

LIFTS = ((3400, "a pyramid"), (400, "a small hill"), (0, "less than a hill"))
ANY_POWER = range(MOST_POWER * MOST)


class State(Fight, kw_only=True):
    agenda: list[
        turn.Effort
        | turn.Strain
        | turn.Feat
        | turn.LongStart
        | growth.Provocation
        | attacks.Spread
        | attacks.Defence
        | harm.Distracted
        | harm.Doom
        | harm.SlowKill
    ] = []


class PowerRatio(Game[Fighter]):
    key = "power-ratio"
    name = "Power Ratio"
    credit = "Power Ratio is the work of its author."
    state_type = State
    house_asks, sheet_asks, technique_asks = house.HOUSE, sheet.SHEET, powers.TECHNIQUE
    conventions = house.CONVENTIONS
    statuses, numbers = sheet.STATUSES, sheet.NUMBERS
    stages = ("Act", "Defend", "Outcome")
    lesson_sheets = lesson.SHEETS
    purposes = ("order", "mode", "cool")
    moves = (
        *("attack", "power", "prepare", "steer", "pass", *HIGHEST_ROW_THAT_WORKS, "take", "resist", "bounce"),
        *("escape", "accept", "spread", "allow", "deny", "distract", "survive", "destroy", "die", "linger"),
        *("provoke", "risk", "continue", "rule", "set-power", "power-down", "end-scene", "end-sitting"),
    )
    answers = {
        **dict.fromkeys(("loss", "rounds"), ANY_NUMBER),
        **dict.fromkeys(("base_power", "power"), ANY_POWER),
        **dict.fromkeys(("push", "left", "provoked")),
        "kind": attacks.KINDS,
        "spend": (karma.NONE, karma.SURE, karma.SHIFT),
        "bonus": growth.PROVOCATIONS,
        "loses": sheet.STATUSES,
    }
    several = ("at", "order", "loses")

    turn_menu = staticmethod(turn.turn_menu)
    wishes = staticmethod(bot.wishes)
    tips = staticmethod(lesson.tips)

    def fighter(self, **fields: Any) -> Fighter:
        return sheet.create(**fields)

    def technique(self, **fields: Any) -> Power:
        power = Power(**fields)
        power.check()
        return power

    def sheet_stats(self, fight: Fight, me: Fighter) -> list[Stat]:
        spent = show(Fraction(sum(power.cost for power in me.techniques)))
        stats = [
            Stat("Power", show(me.power()), note=me.workings()),
            Stat("Base Power", f"{me.base_power:,}", note="With Bald and villainy."),
            Stat("Karma", str(me.karma)),
            *private_stats(me),
            Stat("Points in powers", f"{spent} of {me.budget:,}" if me.budget else spent),
        ]
        if any(power.power == "telekinesis" for power in me.techniques):
            lifts = next(thing for needed, thing in LIFTS if me.power() >= needed)
            stats.append(
                Stat("Telekinesis lifts", lifts, note="Training with it doubles power every 3 months.")
            )
        return stats

    def describe_technique(self, build: Values) -> list[Stat]:
        power: Power = self.read_technique(build)
        return power.describe()

    def stage(self, step: Step) -> int:
        if isinstance(step, harm.Distracted | harm.Doom | harm.SlowKill):
            return 2
        return 1 if isinstance(step, attacks.Defence) else 0

    def begin_round(self, play: Play) -> None:
        fight, scene = play.fight, play.house["scene"]
        if scene and fight.round > 1 and (fight.round - 1) % scene == 0:
            growth.end_scene(play)
        for fighter in fight.fighters:
            if fighter.dying:
                fighter.dying -= 1
                if not fighter.dying:
                    play.fall(fighter, "dead")

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        fighter.actions = play.house["actions"]
        for power in fighter.techniques:
            if "automatic" in power.variations and fighter.hurt:
                growth.regenerate(play, fighter, power)
        waiting, fighter.loose = fighter.loose, []
        for loose in waiting:
            if loose.stale or not play.fight[loose.at].standing:
                continue
            if "seeking" in loose.attack.using.variations:
                attacks.come_round(play, fighter, loose)
            else:
                fighter.loose.append(sheet.Loose(loose.attack, loose.at, stale=True))

    def end_turn(self, play: Play, fighter: Fighter) -> None:
        fighter.tried_mode = False
        growth.wear_off(play, fighter)

    def turn_is_spent(self, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.actions

    def tidy(self, play: Play) -> None:
        for fighter in play.fight.fighters:
            if fighter.standing and fighter.powerless:
                play.fall(fighter, "knocked-out", "has no power left")
            if fighter.condition != "knocked-out":
                fighter.dying = 0

    def stalemate(self, fight: Fight) -> bool:
        return not fight.house["scene"] and all(fighter.incapacitated for fighter in fight.standing())

    def values(self, fighter: Fighter) -> list[Ask]:
        scores = ("smarts", "cool", "karma") if fighter.id == fighter.entrant else ("smarts", "cool")
        return [
            number("base_power", "Base Power", fighter.base_power, 1, ANY_POWER[-1]),
            Ratio(name="basic", label="Basic Multiplier", least=0, most=MOST, default=fighter.basic),
            Ratio(name="skill", label="Skill", least=0, most=MOST, default=fighter.skill),
            *(number(name, name.title(), getattr(fighter, name), -1000, 1000) for name in scores),
            Switch(name="incapacitated", label="Incapacitated", default=fighter.incapacitated),
        ]

    def offer_overrides(self, fight: Fight, menu: Menu) -> None:
        power = number(
            "power", "Current power", 1, most=ANY_POWER[-1], help="It stops at their normal power."
        )
        menu.offer("set-power", "Set current power", set_power, target(fight.fighters, "Fighter"), power)
        if risen := [fighter for fighter in fight.fighters if fighter.power_ups or fighter.modes]:
            menu.offer(
                "power-down", "End a fighter's Power-Ups and Modes", power_down, target(risen, "Fighter")
            )
        detail = "Power-Ups, Modes and incapacitation end, and Long Starts are ready."
        menu.offer("end-scene", "End the Scene", growth.end_scene, detail=detail)
        menu.offer("end-sitting", "End the sitting", end_sitting, detail="Shifts bought with Karma end.")

    def look(self, fight: Fight, fighter: Fighter) -> Look:
        normal = fighter.normal()
        power = fighter.after_damage(normal)
        badges = [
            *(Badge(boost.name, "good", boost.lasts) for boost in (*fighter.power_ups, *fighter.modes)),
            *(Badge(f"Karma: better {what}", "good") for what in fight[fighter.entrant].karma_shifts),
            *(Badge(f"{loose.attack.using.name} is still in the air", "good") for loose in fighter.loose),
            *[Badge("Incapacitated", "bad")] * fighter.incapacitated,
            *[Badge("Dying", "bad", fighter.dying)] * (fighter.dying > 0),
        ]
        stats = [
            Stat("Karma", str(karma.of(fight, fighter))),
            Stat("Power", show(power), note=fighter.workings()),
        ]
        return Look(
            (Bar("Power", int(power) or ceil(power), max(1, int(normal)), "life"),),
            stats,
            badges,
            private_stats(fighter),
        )

    def derived(self, fight: Fight, fighter: Fighter) -> dict[str, Any]:
        power = fighter.power()
        return {
            "power": power.numerator if power.denominator == 1 else str(power),
            "karma": karma.of(fight, fighter),
        }

    def bodies(self, fight: Fight) -> list[str]:
        splitters = [f.entrant for f in fight.fighters if any(p.power == "multiform" for p in f.techniques)]
        copies = (
            f"{id}-{n}" for id in dict.fromkeys(splitters) for n in range(2, MOST_COPIES + MOST_FIGHTERS)
        )
        return list(dict.fromkeys([*super().bodies(fight), *copies]))

    def aftermath(self, state: Fight, killed: Collection[str]) -> dict[str, dict[str, Any]]:
        """A sheet holds Karma as it is before villainy takes its share."""
        return {
            f.id: {
                "sheet": {
                    "karma": max(-1000, min(1000, f.karma + f.degree)),
                    "basic": f.basic,
                    "awakenings": f.awakenings,
                }
            }
            for f in state.fighters
            if f.id == f.entrant
        }


def private_stats(fighter: Fighter) -> list[Stat]:
    cool = "1 less around the opposite sex." if "pervert" in fighter.traits else ""
    stats = [Stat("Smarts", str(fighter.smarts)), Stat("Cool", str(fighter.cool), note=cool)]
    traits = [TRAITS[trait] for trait in fighter.traits]
    if fighter.degree:
        traits += [VILLAINY[fighter.villainy], *(VICES[vice] for vice in fighter.vices)]
    return [*stats, Stat("Traits", str(len(traits)), note=", ".join(traits))] if traits else stats


def set_power(play: Play, at: str, power: int) -> None:
    fighter = play.fight[at]
    fighter.set_power(Fraction(power), play.house)
    play.say("gm", f"The GM sets {fighter.name}'s power to {show(fighter.power())}.", at=fighter)


def power_down(play: Play, at: str) -> None:
    fighter = play.fight[at]
    fighter.power_ups, fighter.modes = [], []
    play.say("gm", f"The GM powers {fighter.name} down, to {show(fighter.power())}.", at=fighter)


def end_sitting(play: Play) -> None:
    for fighter in play.fight.fighters:
        fighter.karma_shifts = []
    play.say("gm", "The sitting ends, and with it the shifts bought with Karma.")
