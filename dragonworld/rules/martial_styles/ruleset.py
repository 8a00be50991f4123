from typing import Any

from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Badge, Bar, Stat
from dragonworld.rules.martial_styles import (
    bot,
    damage,
    grapples,
    lesson,
    odds,
    posts,
    sheet,
    strikes,
    techniques,
)
from dragonworld.rules.martial_styles.sheet import PASSED_OUT, Fight, Fighter, Play, Technique
from dragonworld.rules.ruleset import Values
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.game import ANY_NUMBER, Game, Look
from dragonworld.rules.shared.play import Menu, count, target, total


class State(Fight, kw_only=True):
    agenda: list[
        strikes.Hit
        | strikes.Opportunity
        | strikes.Tumble
        | strikes.Retreat
        | techniques.Verdict
        | damage.BleedOut
    ] = []


class MartialStyles(Game[Fighter]):
    key = "martial-styles"
    name = "Martial Styles"
    credit = "Martial Styles is the work of the community that wrote it."
    state_type = State
    house_asks, sheet_asks, technique_asks = sheet.HOUSE, sheet.SHEET, sheet.TECHNIQUE
    statuses = {PASSED_OUT: "Passed out"}
    lesson_sheets = lesson.SHEETS
    numbers = sheet.NUMBERS
    purposes = ("order", "attack", "damage", "tumble")
    moves = (
        *("attack", "damage", "grapple", "rest", "retreat", "pass", "tumble", "stand"),
        *("hold", "squeeze", "release", "escape", "free", "technique", "improvise", "charge", "unleash"),
        *("rule", "delay", "bleed", "stabilize", "provoke", "grip"),
    )
    answers = {"kind": sheet.KINDS, "posts": ANY_NUMBER}

    turn_menu = staticmethod(posts.post_menu)
    wishes = staticmethod(bot.wishes)
    figures = staticmethod(odds.figures)
    tips = staticmethod(lesson.tips)

    def fighter(self, **fields: Any) -> Fighter:
        return Fighter(**fields)

    def technique(self, **fields: Any) -> Technique:
        return Technique(**fields)

    def sheet_stats(self, fight: Fight, me: Fighter) -> list[Stat]:
        escape = total("Escape", *me.escape_terms())
        return [
            Stat("HP", f"{me.hp:,} / {me.max_hp:,}"),
            Stat("Stamina", f"{me.stamina:,} / {me.max_stamina:,}"),
            attack_stat(me),
            Stat("Dodge", f"{me.dodge:,}"),
            Stat(
                "Damage",
                strikes.damage_range(me, fight.house["least_damage"]),
                note="One draw from this range, doubled on a natural 20.",
            ),
            Stat("Grapple DC", f"{me.strength + me.grapple:,}", note="Str and Grapple, plus stamina staked."),
            Stat("Escape", f"{escape.total:,}", escape.terms, "Plus stamina spent."),
            Stat(
                "Rest",
                f"{fight.share(me.max_stamina, posts.REST):,}",
                note="Stamina regained in a post of rest.",
            ),
        ]

    def describe_technique(self, build: Values) -> list[Stat]:
        technique = self.read_technique(build)
        return [
            Stat("Kind", sheet.KINDS[technique.kind]),
            Stat("Healing" if technique.kind == "healing" else "Damage", f"{technique.damage:,}"),
            Stat("Cost", f"{technique.cost:,} stamina"),
            Stat("Charging", count(technique.charge, "post") if technique.charge else "None"),
        ]

    def begin_round(self, play: Play) -> None:
        play.then(*(damage.BleedOut(fighter.id) for fighter in play.fight.fighters if fighter.bleeding))

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        if fighter.hold:
            grapples.pay_upkeep(play, fighter, fighter.hold)

    def end_turn(self, play: Play, fighter: Fighter) -> None:
        if fighter.overdone and fighter.standing:
            fighter.timers[PASSED_OUT] = 2
            fighter.rests_owed, fighter.charging = 0, None
            play.say("status", f"{fighter.name} passes out for two posts.", at=fighter)
        fighter.hurt = fighter.overdone = False

    def tidy(self, play: Play) -> None:
        damage.drop_the_fallen(play)
        grapples.break_dead_holds(play)

    def values(self, fighter: Fighter) -> list[Ask]:
        return [
            *super().values(fighter),
            number("escape", "Escape total", fighter.escape),
            number("rests_owed", "Rests owed", fighter.rests_owed, most=grapples.RESTS_OWED),
        ]

    def offer_overrides(self, fight: Fight, menu: Menu) -> None:
        if standing := fight.standing():
            open_to_attack = target(standing, "Who provokes it")
            menu.offer("provoke", "Call an attack of opportunity", provoke, open_to_attack)
        if holding := [fighter for fighter in standing if fighter.hold]:
            dc = number("amount", "Their DC", help="0 ends the hold.")
            menu.offer("grip", "Change or end a hold", set_grip, target(holding, "Grappler"), dc)

    def look(self, fight: Fight, fighter: Fighter) -> Look:
        dodge = sheet.dodge(fight, fighter)
        stats = [attack_stat(fighter), Stat("Dodge", f"{dodge.total:,}", dodge.terms)]
        badges = []
        if hold := fighter.hold:
            badges.append(Badge(f"Holding {fight[hold.victim].name}", "good"))
            stats.append(
                Stat("Upkeep", f"{fight.share(hold.stake, grapples.UPKEEP):,}", note="10% of the stake.")
            )
        if sheet.holders(fight, fighter):
            dc = grapples.pooled_dc(fight, fighter)
            badges.append(Badge(f"Held at DC {dc.total:,}", "bad"))
            stats += [Stat("DC", f"{dc.total:,}", dc.terms), Stat("Escape", f"{fighter.escape:,}")]
        if fighter.rests_owed:
            badges.append(Badge("Exhausted", "bad", fighter.rests_owed))
        if charging := fighter.charging:
            badges.append(Badge("Charging" if charging.posts else "Charged", "good", charging.posts or None))
        if fighter.hp < 0 and fighter.condition == "knocked-out":
            badges.append(Badge(f"{'Dying' if fighter.bleeding else 'Stable'} at {fighter.hp} HP", "bad"))
        bars = (
            Bar("HP", max(0, fighter.hp), fighter.max_hp, "life"),
            Bar("Stamina", fighter.stamina, fighter.max_stamina, "energy"),
        )
        return Look(
            bars, stats, badges, [Stat("Damage", strikes.damage_range(fighter, fight.house["least_damage"]))]
        )

    def derived(self, fight: Fight, fighter: Fighter) -> dict[str, Any]:
        return {
            "dodge": sheet.dodge(fight, fighter).total,
            "holding": fighter.hold.victim if fighter.hold else None,
            "dc": fighter.hold.dc if fighter.hold else None,
            "held_at": grapples.pooled_dc(fight, fighter).total if sheet.holders(fight, fighter) else None,
            "dying": fighter.bleeding,
        }


def attack_stat(fighter: Fighter) -> Stat:
    bonus = total("Attack", *fighter.attack_terms())
    return Stat("Attack", f"{bonus.total:+,}", bonus.terms)


def provoke(play: Play, at: str) -> None:
    fighter = play.fight[at]
    play.say("gm", f"The GM rules that {fighter.name} provokes an attack of opportunity.", at=fighter)
    play.then(*(strikes.Opportunity(foe.id, at) for foe in play.fight.foes(fighter)))


def set_grip(play: Play, at: str, amount: int) -> None:
    holder = play.fight[at]
    if amount and holder.hold:
        holder.hold.dc = amount
        play.say("gm", f"The GM sets {holder.name}'s DC to {amount:,}.", at=holder)
    else:
        play.say("gm", f"The GM ends {holder.name}'s hold.", at=holder)
        grapples.let_go(play, holder)
