from collections.abc import Collection
from typing import Any

from dragonworld.rules.asks import Ask, Switch
from dragonworld.rules.board import Badge, Bar, Stat, Term
from dragonworld.rules.moves import Command
from dragonworld.rules.rage import (
    abilities,
    barrage,
    bot,
    declaring,
    harm,
    house,
    lesson,
    odds,
    sheet,
    tokens,
    volley,
)
from dragonworld.rules.rage.sheet import (
    KINDS,
    PHYSICAL,
    STATS,
    TOKENS,
    Fight,
    Fighter,
    Play,
    Technique,
    aimed_with,
    edge,
)
from dragonworld.rules.rage.specials import PER_FIGHT, SPECIALS
from dragonworld.rules.ruleset import Values
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.game import ANY_NUMBER, Game, Look
from dragonworld.rules.shared.play import Step, added

LASTING = ("bonus_exp", "ssj", "ascended", *(f"{kind}_tokens" for kind in TOKENS))


class State(Fight, kw_only=True):
    agenda: list[
        volley.Distraction
        | volley.Volley
        | barrage.Barrage
        | barrage.Strikes
        | harm.RageGain
        | harm.LatentHealth
        | abilities.Quicken
        | abilities.Ascension
        | abilities.Leave
        | tokens.Wish
        | tokens.SenzuPrice
    ] = []


class Rage(Game[Fighter]):
    key = "rage"
    name = "Rage"
    credit = "Rage is the work of the game master who wrote and ran it."
    state_type = State
    house_asks, sheet_asks, technique_asks = house.HOUSE, sheet.SHEET, sheet.TECHNIQUE
    conventions = house.CONVENTIONS
    statuses = {key: f"{special.label} cooling down" for key, special in SPECIALS.items()}
    stages = ("Declare", "Defend", "Damage", "Rage")
    lesson_sheets = lesson.SHEETS
    numbers = sheet.NUMBERS
    purposes = ("order", "attack", "dodge", "block", "distraction", "barrage", "ascension")
    moves = (
        *("strike", "ki", "technique", "distract", "power", "focus", "rush-points", "assault-points"),
        *("launch", "end", "charge", "power-up", "rush", "assault", "barrage", "dodge", "block", "counter"),
        *("ascend", "ascend-surely", "ask-leave", "token", "senzu", "exp", "heal"),
        *("damage", "enrage", "rule", "allow", "deny", "stop", "cap", "calm"),
    )
    answers = {
        **{
            volley.numbered(name, n): ANY_NUMBER
            for name in ("damage", "block")
            for n in range(volley.MOST_ACTIONS)
        },
        **dict.fromkeys(("balls", "hits", "heal", "target_rage"), ANY_NUMBER),
        **dict.fromkeys(("token", "fusion", "gift"), (*TOKENS, tokens.NONE)),
        "kind": KINDS,
        "points": [str(points) for points in range(100)],
        "gain": abilities.GAINS,
        "extra": None,
    }

    turn_menu = staticmethod(declaring.turn_menu)
    wishes = staticmethod(bot.wishes)
    figures = staticmethod(odds.figures)
    tips = staticmethod(lesson.tips)

    def fighter(self, **fields: Any) -> Fighter:
        return Fighter(**fields)

    def technique(self, **fields: Any) -> Technique:
        return Technique(**fields)

    def sheet_stats(self, fight: Fight, me: Fighter) -> list[Stat]:
        hp, mp = abilities.charge_gives(fight, me)
        aims = {"Strike, Beam, Dodge": "speed"}
        aims |= {KINDS[kind].label: aimed_with(fight, kind) for kind in ("blast", "ball", "wave")}
        return [
            Stat("HP", f"{me.hp:,} / {me.max_hp:,}"),
            Stat("MP", f"{me.mp:,} / {me.max_mp:,}"),
            *(
                Stat(
                    label,
                    f"{edge(fight, me, stat).value:+,}",
                    note=f"{STATS[stat]} ÷ {fight.house['divisor']}.",
                )
                for label, stat in aims.items()
            ),
            Stat("Balls at once", str(me.most_balls), note="MP Level divided by 2.5."),
            Stat("A Charge gives", f"{hp:,} HP, {mp:,} MP"),
            Stat("Super Saiyan", f"{me.ssj:,}%"),
            token_stat(me),
        ]

    def describe_technique(self, build: Values) -> list[Stat]:
        technique = self.read_technique(build)
        kind = KINDS[technique.kind]
        return [
            Stat("Kind", kind.label, note=kind.note),
            Stat("Aimed with", STATS.get(kind.stat, "Your Wave bonus")),
            Stat("Usual cost", "None" if technique.kind == PHYSICAL else f"{technique.mp:,} MP"),
            Stat("Usual base damage", f"{technique.damage:,}"),
        ]

    def stage(self, step: Step) -> int:
        match step:
            case tokens.Wish():
                return 1 if step.attacker else 0
            case volley.Volley(defence="" | "counter") | barrage.Barrage():
                return 1
            case volley.Volley() | barrage.Strikes() | harm.LatentHealth():
                return 2
            case harm.RageGain():
                return 3
        return 0

    def enter(self, play: Play, fighter: Fighter) -> None:
        fighter.rage += play.house["starting_rage"]

    def end_turn(self, play: Play, fighter: Fighter) -> None:
        fighter.plan, fighter.special, fighter.barraged = [], "", {}
        fighter.actions = fighter.stops = 0
        for other in play.fight.fighters:
            other.token_used, other.refused = False, []
            if other is not fighter and not play.house["own_cooldowns"]:
                other.count_down_timers()

    def tidy(self, play: Play) -> None:
        for fighter in play.fight.standing():
            if fighter.hp <= play.house["out_at"]:
                play.fall(fighter, "knocked-out", "is knocked out")

    def values(self, fighter: Fighter) -> list[Ask]:
        return [
            *super().values(fighter),
            Switch(name="ascended", label="Has Ascended", default=fighter.ascended),
            number("charges", "Charges made", fighter.charges),
            *(
                number(s.counter, f"{s.label} uses", s.uses(fighter), most=PER_FIGHT)
                for s in SPECIALS.values()
            ),
            number("counter_barrages", "Counter Barrage uses", fighter.counter_barrages, most=1),
        ]

    def moves_in(self, command: Command) -> tuple[str, ...]:
        return (str(command.answers["kind"]),) if command.move == "ki" else super().moves_in(command)

    def look(self, fight: Fight, fighter: Fighter) -> Look:
        bars = (
            Bar("HP", fighter.hp, max(fighter.hp, fighter.max_hp), "life"),
            Bar("MP", fighter.mp, max(fighter.mp, fighter.max_mp), "energy"),
            Bar("Rage", fighter.rage, max(fighter.rage, abilities.ASCENSION_RAGE), "fury"),
        )
        shown = {**STATS, "defence": "Def"}
        stats = [Stat(label, f"{getattr(fighter, name):,}") for name, label in shown.items()]
        badges = [Badge(f"Super Saiyan {fighter.ssj:,}%", "good")] if fighter.ssj else []
        return Look(bars, stats, badges, [token_stat(fighter), Stat("Bonus EXP", f"{fighter.bonus_exp:,}")])

    def derived(self, fight: Fight, fighter: Fighter) -> dict[str, Any]:
        return {"actions": fighter.actions, "stops": fighter.stops}

    def aftermath(self, state: Fight, killed: Collection[str]) -> dict[str, dict[str, Any]]:
        return {f.entrant: {"sheet": {name: getattr(f, name) for name in LASTING}} for f in state.fighters}


def token_stat(fighter: Fighter) -> Stat:
    held = tuple(
        Term(token.title, fighter.tokens(kind)) for kind, token in TOKENS.items() if fighter.tokens(kind)
    )
    return Stat("Fate Tokens", str(added(held)), held)
