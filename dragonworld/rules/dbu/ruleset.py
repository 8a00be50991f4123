from typing import Any

from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Badge, Bar, Stat
from dragonworld.rules.dbu import actions, bot, clash, declaration, defence, formulas, lesson, odds, sheet
from dragonworld.rules.dbu.sheet import FORMULAS, MOST_ACTIONS, Fight, Fighter, Play, Technique
from dragonworld.rules.errors import Invalid
from dragonworld.rules.ruleset import Values
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.game import ANY_NUMBER, Game, Look
from dragonworld.rules.shared.play import Step, count


class State(Fight, kw_only=True):
    agenda: list[
        declaration.Declaration | defence.Defences | clash.FollowUp | actions.ChargeCost | actions.Maneuver
    ] = []


class DBU(Game[Fighter]):
    key = "dbu"
    name = "DBU"
    credit = "The chapter on attacking is the work of the DBU RPG's authors."
    state_type = State
    house_asks, sheet_asks, technique_asks = sheet.HOUSE, sheet.SHEET, sheet.TECHNIQUE
    stages = ("Declare", "Defend", "Clash", "Damage", "End")
    lesson_sheets = lesson.SHEETS
    numbers = sheet.NUMBERS
    purposes = ("order", "strike", "dodge", "wound", "charge")
    moves = (
        *("attack", "technique", "charge", "maneuver", "end", "dodge", "defend", "intervene", "take"),
        *("proceed", "stop", "clash", "brace", "avoid", "cover", "deny"),
        *("continue", "rule", "price", "recover"),
    )
    answers = {
        **dict.fromkeys(("wager", "distance", "forced", "momentum"), ANY_NUMBER),
        "reach": sheet.REACHES,
        "roll": FORMULAS,
        "threshold": None,
    }
    several = ("at", "order", "inside", "far")

    turn_menu = staticmethod(actions.turn_menu)
    wishes = staticmethod(bot.wishes)
    figures = staticmethod(odds.figures)
    tips = staticmethod(lesson.tips)

    def fighter(self, **fields: Any) -> Fighter:
        fighter = Fighter(**fields | {"tier": fields["tier"] or fields["base_tier"]})
        fighter.check_formulas()
        return fighter

    def technique(self, **fields: Any) -> Technique:
        if fields["magnitude"] == 0 and fields["area"] in ("line", "cone"):
            raise Invalid("Only a Sphere can have Magnitude 0.", "magnitude")
        return Technique(**fields)

    def sheet_stats(self, fight: Fight, me: Fighter) -> list[Stat]:
        last_free = "third" if fight.house["own_stack"] else "fourth"
        return [
            *(Stat(bar.label, f"{bar.value:,} / {bar.most:,}") for bar in bars(me)),
            *stats(me),
            Stat("Largest wager", f"{me.max_capacity // 2:,}", note="Half of Max Capacity."),
            Stat("Energy Charge", f"{me.tier}d6", note=f"Added to the Wound; {me.tier}d8 on a Signature."),
            Stat("Long Range", f"−{2 * me.base_tier}", note="To Strike, from 9 squares."),
            Stat(
                "Diminishing Offense",
                f"−{me.base_tier}",
                note=f"To Strike, for each attack past a round's {last_free}.",
            ),
            Stat(
                "Diminishing Defense", f"−{me.stacks_per_attack}", note="To Dodge, after each attack at you."
            ),
        ]

    def describe_technique(self, build: Values) -> list[Stat]:
        technique = self.read_technique(build)
        return [
            Stat("Cost", f"{technique.cost:,} Ki"),
            Stat("Reach", sheet.REACHES[technique.reach]),
            Stat("Area", technique.shape),
            Stat("Each Energy Charge", f"1d{technique.charge_die}(T)"),
            Stat("On a miss", "Half the Wound" if technique.absolute else "Nothing"),
        ]

    def stage(self, step: Step) -> int:
        return {defence.Defences: 1, clash.FollowUp: 4}.get(type(step), 0)

    def enter(self, play: Play, fighter: Fighter) -> None:
        fighter.counters = play.house["counters"]

    def begin_round(self, play: Play) -> None:
        for fighter in play.fight.fighters:
            fighter.attacks = fighter.absolutes = fighter.stacks = 0
            fighter.counters = play.house["counters"]
            if play.house["refill"] and play.fight.round > 1:
                fighter.capacity = fighter.max_capacity

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        fighter.actions = play.house["actions"]

    def end_turn(self, play: Play, fighter: Fighter) -> None:
        fighter.actions = 0

    def turn_is_spent(self, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.actions

    def tidy(self, play: Play) -> None:
        for fighter in play.fight.standing():
            if fighter.life <= play.house["out_at"]:
                play.fall(fighter, "knocked-out")

    def values(self, fighter: Fighter) -> list[Ask]:
        return [
            *super().values(fighter),
            number("charges", "Energy Charges", fighter.charges, most=sheet.MOST_CHARGES),
            number("actions", "Actions left", fighter.actions, most=MOST_ACTIONS),
            number("counters", "Counter Actions left", fighter.counters, most=MOST_ACTIONS),
            number("attacks", "Attacks this round", fighter.attacks),
            number("absolutes", "Absolute Attacks this round", fighter.absolutes),
            number("stacks", "Diminishing Defense", fighter.stacks),
        ]

    def look(self, fight: Fight, fighter: Fighter) -> Look:
        offense = max(0, fighter.attacks - sheet.FREE_ATTACKS)
        badges = (
            (fighter.actions, Badge(count(fighter.actions, "action"))),
            (fighter.counters, Badge(count(fighter.counters, "Counter Action"))),
            (fighter.charges, Badge(count(fighter.charges, "Energy Charge"), "good")),
            (offense, Badge(f"Diminishing Offense {offense}", "bad")),
            (fighter.stacks, Badge(f"Diminishing Defense {fighter.stacks}", "bad")),
        )
        return Look(
            bars(fighter), stats(fighter), [badge for has, badge in badges if has and fighter.standing]
        )


def bars(fighter: Fighter) -> tuple[Bar, ...]:
    return (
        Bar("Life", fighter.life, fighter.max_life, "life"),
        Bar("Ki", fighter.ki, fighter.max_ki, "energy"),
        Bar("Capacity", fighter.capacity, fighter.max_capacity, "shield"),
    )


def stats(fighter: Fighter) -> list[Stat]:
    return [
        *(Stat(label, formulas.spell(fighter.formula(name))) for name, label in FORMULAS.items()),
        Stat("Soak", f"{fighter.soak:,}"),
        Stat("DR", f"{fighter.reduction:,}"),
        Stat("Tier", str(fighter.tier), note=f"Base Tier of Power {fighter.base_tier}."),
    ]
