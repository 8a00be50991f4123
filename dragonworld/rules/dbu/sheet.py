"""A DBU fighter, their attacks, and the house's answers to what the chapter leaves out."""

from msgspec import Struct

from dragonworld.rules.asks import Number, Switch, Text
from dragonworld.rules.board import Term
from dragonworld.rules.dbu import formulas
from dragonworld.rules.dice import Pool
from dragonworld.rules.errors import Invalid
from dragonworld.rules.shared import play, state
from dragonworld.rules.shared.asks import (
    LAST_STANDING,
    ROUNDING,
    number,
    our_number,
    our_switch,
    pick,
    pool,
    turn_order,
)

MOST_CHARGES = 7
MOST_ABSOLUTES = 2
MOST_ACTIONS = 20
FREE_ATTACKS = 3  # in a round, before Diminishing Offense
LONG_RANGE = 9
FORMULAS = {"strike": "Strike", "dodge": "Dodge", "wound": "Wound"}
NUMBERS = {**FORMULAS, "soak": "Soak"}
AREAS = {"none": "One target", "sphere": "Sphere", "line": "Line", "cone": "Cone"}
MAGNITUDES = ("Minor", "Standard", "Large", "Huge", "Destructive")
REACHES = {"melee": "Melee", "ranged": "Ranged"}

SHEET = (
    *pool("life", "Life", 60),
    *pool("ki", "Ki", 50),
    *pool("capacity", "Capacity", 20),
    number("base_tier", "Base Tier of Power (bT)", 1, 1, 7),
    Number(
        name="tier",
        label="Tier of Power (T)",
        least=1,
        most=20,
        default=None,
        help="Leave blank for the base.",
    ),
    Text(
        name="strike",
        label="Strike",
        default="1d10+4",
        help="Dice and numbers. (T) or (bT) multiplies a part.",
    ),
    Text(name="dodge", label="Dodge", default="1d10+2", help="For example 1d10 + 1d4(T) + 2."),
    Text(name="wound", label="Wound", default="1d10+8", help="Wagers and Energy Charges are added to it."),
    number("soak", "Soak", 3, help="Taken off each Wound roll."),
    number("reduction", "Damage Reduction", help="Taken off each Wound roll, after Soak."),
    number("melee_range", "Melee Range", 1, 1, 1000, "In squares. 1 reaches those next to you."),
)

TECHNIQUE = (
    number("cost", "Ki cost", 4),
    pick("reach", "Reach", REACHES, "ranged"),
    Switch(name="signature", label="Signature Technique", help="Its Energy Charges are d8s, not d6s."),
    Switch(name="absolute", label="Absolute Attack", help="A miss still deals half its Wound. Two a round."),
    pick("area", "Area", AREAS),
    number(
        "magnitude",
        "Magnitude of the area",
        1,
        most=4,
        help="1 Standard to 4 Destructive. A Sphere may be 0.",
    ),
)

HOUSE = (
    our_number("actions", "Actions a round", 3, 1, MOST_ACTIONS),
    our_number("counters", "Counter Actions a round", 1, most=MOST_ACTIONS),
    our_number("attack_actions", "Actions that an attack takes", 1, 1, MOST_ACTIONS),
    our_number("charge_actions", "Actions that an Energy Charge takes", 1, 1, MOST_ACTIONS),
    our_number("basic_cost", "Ki cost of a Basic Attack", 0),
    our_switch("tie_defends", "A tie goes to the defender"),
    our_switch("own_stack", "The fourth attack suffers its own stack of Diminishing Offense"),
    our_switch("cost_uses_capacity", "An attack's cost uses Capacity, as its wager does"),
    our_switch("refill", "Capacity refills each round"),
    our_number("soak", "Percent of Soak that applies", 100, help="The GM may change it for one attack."),
    our_switch("one_roll", "One Strike and one Wound roll serve for all targets"),
    our_number("out_at", "Life at which a fighter is out", 0, most=10),
    our_switch(
        "ask_before",
        "The GM is asked before every attack",
        help="For distance, Instants and forced wagers. Off: only for areas and distances not yet given.",
    ),
    our_switch(
        "ask_after",
        "The GM is asked after a hit or damage",
        help="For Health Thresholds, Bonus Momentum and conditions.",
    ),
    turn_order("listed"),
    ROUNDING,
    LAST_STANDING,
)


class Technique(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    cost: int = 0
    reach: str = "ranged"
    signature: bool = False
    absolute: bool = False
    area: str = "none"
    magnitude: int = 1

    @property
    def charge_die(self) -> int:
        return 8 if self.signature else 6

    @property
    def shape(self) -> str:
        return AREAS["none"] if self.area == "none" else f"{MAGNITUDES[self.magnitude]} {AREAS[self.area]}"


class Fighter(state.Body, kw_only=True):
    life: int
    max_life: int
    ki: int
    max_ki: int
    capacity: int
    max_capacity: int
    base_tier: int
    tier: int
    strike: str
    dodge: str
    wound: str
    soak: int
    reduction: int
    melee_range: int
    techniques: list[Technique] = []

    charges: int = 0
    distances: dict[str, int] = {}  # as the GM last gave them
    # These start afresh each round.
    actions: int = 0
    counters: int = 0
    attacks: int = 0
    absolutes: int = 0
    stacks: int = 0  # of Diminishing Defense

    def formula(self, name: str) -> tuple[Pool, ...]:
        return formulas.read(getattr(self, name), self.tier, self.base_tier)

    def check_formulas(self) -> None:
        for name, label in FORMULAS.items():
            try:
                if sum(part.count for part in self.formula(name)) > formulas.MOST_DICE:
                    raise Invalid(f"a roll has at most {formulas.MOST_DICE} dice.")
            except Invalid as error:
                raise Invalid(f"{label}: {error.reason}", name) from None

    @property
    def stacks_per_attack(self) -> int:
        return (self.base_tier + 1) // 2


Fight = state.Fight[Fighter]
Play = play.Play[Fighter]


def throw(play: Play, fighter: Fighter, name: str, purpose: str = "") -> list[Term]:
    """Roll a fighter's Strike, Dodge or Wound."""
    parts = fighter.formula(name)
    dice = [play.roll(fighter, part.sides, purpose or name, part.count) for part in parts if part.count]
    return [*dice, Term(FORMULAS[name], sum(part.flat for part in parts)), *fighter.ruled(name)]


def spendable(fight: Fight, fighter: Fighter) -> int:
    """The most that a Ki cost may be."""
    return min(fighter.ki, fighter.capacity) if fight.house["cost_uses_capacity"] else fighter.ki


def pay(fight: Fight, fighter: Fighter, cost: int) -> None:
    fighter.ki -= cost
    fighter.capacity -= cost if fight.house["cost_uses_capacity"] else 0


def wagerable(fight: Fight, fighter: Fighter, cost: int) -> int:
    """The Ki that is free for a wager once a cost is paid, before the limit of half Max Capacity."""
    return min(fighter.ki - cost, fighter.capacity - (cost if fight.house["cost_uses_capacity"] else 0))


def offense_stacks(fight: Fight, attack_number: int) -> int:
    return max(0, attack_number - FREE_ATTACKS - (not fight.house["own_stack"]))
