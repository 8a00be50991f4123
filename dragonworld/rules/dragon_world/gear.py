"""Forms, items and traits: one shape of data, which a GM edits and a sheet lists."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct, structs, to_builtins

from dragonworld.rules.asks import Ask, Choice, Number, Pick, Ratio, Several, Switch, Text, read_answers
from dragonworld.rules.dice import Pool
from dragonworld.rules.errors import Invalid

MOST_POWER = 10**100

TAGS = {
    "bashing": "Permits Bashing techniques",
    "slashing": "Permits Slashing techniques",
    "weapon": "Is a weapon, so Telekinesis stops it",
    "mystic": "Gives Mystic access",
    "tail": "A Saiyan Tail",
    "immortal": "Cannot die",
}


@lru_cache(maxsize=1024)
def exactly(number: float | str) -> Fraction:
    return Fraction(str(number))


class Gear(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """A form works once taken. An item or trait works all fight long, unless it is `activated`."""

    id: str
    name: str = ""

    multiplier: int | float | str = 1
    stacking: str = "none"
    permanent: bool = False
    temporary: bool = False
    least_power: int = 0

    activated: bool = False
    ki: int = 0
    sustain: int = 0
    turns: int = 0
    uses: int = 0
    consumable: bool = False
    count: int = 1  # how many of a consumable the character brings

    attack: int = 0
    defense: int = 0
    dr: int = 0
    damage: int = 0
    damage_dice: str = ""
    effect: str = "none"
    applies_to: str = "all"
    crit_range: int = 0
    power_percent: int = 0

    temp_hp: int | str = ""
    heal: int | str = ""
    restore_ki: int | str = ""
    cures: bool = False
    hp_per_turn: int = 0
    ki_per_turn: int = 0

    tags: tuple[str, ...] = ()
    grants: tuple[str, ...] = ()  # premade techniques that it gives without a slot (R130)
    repair: int = 0

    @property
    def title(self) -> str:
        return self.name or self.id

    @property
    def factor(self) -> Fraction:
        return exactly(self.multiplier)

    @property
    def summary(self) -> str:
        """What it does, in a line."""
        numbers = (
            (self.attack, " Attack"),
            (self.defense, " Defense"),
            (self.dr, " DR"),
            (self.damage, " damage"),
            (self.crit_range, " crit range"),
            (self.power_percent, "% Power Level"),
            (self.hp_per_turn, " HP a turn"),
            (self.ki_per_turn, " Ki a turn"),
        )
        texts = (
            (self.damage_dice, "+{} damage"),
            (self.temp_hp, "{} Temp HP"),
            (self.heal, "restores {} HP"),
            (self.restore_ki, "restores {} Ki"),
            (self.cures, "cures wounds"),
            (self.sustain, "{} Ki a turn to sustain"),
            (self.turns, "lasts 1 turn" if self.turns == 1 else "lasts {} turns"),
        )
        parts = [f"×{self.multiplier} Power Level"] if self.factor != 1 else []
        parts += [f"{number:+}{unit}" for number, unit in numbers if number]
        return ", ".join(parts + [text.format(value) for value, text in texts if value])

    def check(self) -> None:
        for ask in GEAR_ASKS:
            value = getattr(self, ask.name)
            ask.read(str(value) if isinstance(ask, Text) else value)
        if not self.factor:
            raise Invalid("Multiplier: give a number above 0.", "multiplier")
        if not 1 <= self.count <= 1_000_000:
            raise Invalid("Count: give a whole number from 1 to 1,000,000.", "count")
        for name in ("temp_hp", "heal", "restore_ki"):
            if amount(getattr(self, name), 100) is None:
                raise Invalid("Write a number, a percentage or dice: 25, 50% or 4d10+3.", name)
        if self.damage_dice and not ((dice := amount(self.damage_dice, 0)) and dice.count):
            raise Invalid("Write dice, such as 2d6.", "damage_dice")


AMOUNT = re.compile(r"(?P<count>\d{0,2})d(?P<sides>4|6|8|10|12|20)(?:\+(?P<plus>\d{1,6}))?|(\d{0,6})(%?)")


@lru_cache(maxsize=1024)
def amount(text: int | str, maximum: int) -> Pool | None:
    """Read `25`, `4d10+3` or `50%` (of the maximum). None if it is none of those."""
    if not (match := AMOUNT.fullmatch(str(text).replace(" ", "").lower())):
        return None
    count, sides, plus, number, percent = match.groups()
    if sides:
        return Pool(int(count or 1), int(sides), int(plus or 0))
    return Pool(0, 0, int(number or 0) * maximum // 100 if percent else int(number or 0))


def _number(name: str, label: str, help: str = "", least: int = 0, most: int = 1000) -> Number:
    return Number(name=name, label=label, help=help, least=least, most=most, default=0)


def _choices(labels: Mapping[str, str]) -> tuple[Choice, ...]:
    return tuple(Choice(value, label) for value, label in labels.items())


_AMOUNT_HELP = "A number, a percentage of the maximum, or dice: 25, 50% or 4d10+3."

GEAR_ASKS: tuple[Ask, ...] = (
    Ratio(
        name="multiplier",
        label="Multiplier",
        help="Of the Transformed Power Level, or of the Base one for an item or trait that always works.",
        least=0,
        most=10**15,
        default="1",
    ),
    Pick(
        name="stacking",
        label="Stacking",
        help="How a form combines with others (R13).",
        choices=_choices({"none": "Does not stack", "add": "Adds", "multiply": "Multiplies"}),
    ),
    Switch(name="permanent", label="Permanent form", help="Always held, for no Action or Ki."),
    Switch(
        name="temporary",
        label="Temporary multiplier",
        help="Left out of the Base Power Level from which a victory's gains are worked out (R146).",
    ),
    _number("least_power", "Base Power Level needed", most=MOST_POWER),
    Switch(
        name="activated",
        label="Used with the Extra Action",
        help="For an item or trait that does nothing until then. Forms always are.",
    ),
    _number("ki", "Ki to use"),
    _number("sustain", "Ki to sustain each turn"),
    _number("turns", "Turns that it lasts once used", "0 is the rest of the fight."),
    _number("uses", "Uses a battle", "0 is no limit."),
    Switch(name="consumable", label="Consumable", help="Each use spends one."),
    _number("attack", "Attack", least=-1000),
    _number("defense", "Defense", least=-1000),
    _number("dr", "Damage Reduction"),
    _number("damage", "Damage", least=-1000),
    Text(name="damage_dice", label="Extra damage dice", help="Such as 2d6.", longest=12),
    Pick(
        name="effect",
        label="Main Effect that it adds",
        choices=_choices({key: key.title() for key in ("none", "bashing", "slashing", "piercing")}),
    ),
    Pick(
        name="applies_to",
        label="Attacks that get the damage, dice and Main Effect",
        choices=_choices(
            {
                "all": "All",
                "physical-strikes": "Physical Strikes",
                "energy-blasts": "Energy Blasts",
                "signature": "Signatures",
                "finisher": "Finishers",
            }
        ),
    ),
    _number("crit_range", "Wider crit range", most=3),
    _number("power_percent", "Current Power Level, in percent", least=-100, most=10_000),
    Text(name="temp_hp", label="Temp HP on each turn that it works", help=_AMOUNT_HELP, longest=12),
    Text(name="heal", label="HP restored on use", help=_AMOUNT_HELP, longest=12),
    Text(name="restore_ki", label="Ki restored on use", help=_AMOUNT_HELP, longest=12),
    Switch(name="cures", label="Cures on use", help="Ends Bleed, Bashing, Slashing and Crippled limbs."),
    _number("hp_per_turn", "HP gained each turn"),
    _number("ki_per_turn", "Ki gained each turn"),
    Several(name="tags", label="Tags", choices=_choices(TAGS), most=len(TAGS)),
    _number("repair", "Zeni to repair or recharge after each battle", most=10**12),
)


def read_gear(answers: Mapping[str, object]) -> dict[str, Any]:
    """Check answers to `GEAR_ASKS`, and return those that are not defaults, to stand beside an `id`."""
    gear = Gear("", **read_answers(GEAR_ASKS, answers))
    gear.check()
    if gear.factor.denominator == 1:
        gear = structs.replace(gear, multiplier=int(gear.factor))
    return {name: value for name, value in to_builtins(gear).items() if name != "id"}
