"""A Power Ratio fighter, and how their power comes out of its multipliers."""

from fractions import Fraction
from math import ceil, prod
from typing import Any

from msgspec import Struct

from dragonworld.rules.asks import Ratio, Several, Text
from dragonworld.rules.board import Term
from dragonworld.rules.errors import Invalid
from dragonworld.rules.power_ratio.powers import MOST_MULTIPLIER, Power
from dragonworld.rules.power_ratio.tables import exact, show
from dragonworld.rules.ruleset import Values
from dragonworld.rules.shared import play, state
from dragonworld.rules.shared.asks import MOST, choose, number, pick

MOST_POWER = 10**60
FINEST = 10**500  # power stays exact for over a thousand blows, and then must not outgrow a stored number
LONGEST_AWAKENINGS = 2000
NUMBERS = {"damage": "damage row dealt", "defence": "rows of defence", "cool": "Cool"}
STUNNED, NO_ATTACK, NO_DEFENCE = "stunned", "no-attack", "no-defence"
STATUSES = {STUNNED: "Stunned", NO_ATTACK: "Cannot attack", NO_DEFENCE: "Cannot defend"}
VILLAINY = {
    "none": "None",
    "mean": "Mean",
    "evil": "Evil",
    "diabolical": "Diabolical",
}  # the place is the degree
TRAITS = {
    "strong": "Strong",
    "fast": "Fast",
    "tough": "Tough",
    "energized": "Energized",
    "bald": "Bald or Bad Haircut",
    "tactical-genius": "Tactical Genius",
    "mechanical-genius": "Mechanical Genius",
    "clueless": "Clueless",
    "pervert": "Clumsy or Pervert",
}
VICES = {
    "sadistic": "Sadistic",
    "bully": "Bully",
    "gloats": "Gloats",
    "genocidal": "Genocidal",
    "killer": "Casual killer",
    "megalomaniac": "Megalomaniac",
    "eats-people": "Eats people",
}

SHEET = (
    number("base_power", "Base Power", 100, 1, MOST_POWER, "Before Bald and villainy multiply it."),
    Ratio(
        name="basic", label="Basic Multiplier", least=0, most=MOST, default="1", help="Power-Ups add to it."
    ),
    Ratio(name="skill", label="Skill", least=0, most=MOST_MULTIPLIER, default="1", help="Multiplies power."),
    number("smarts", "Smarts", 5, -1000, 1000),
    number("cool", "Cool", 5, -1000, 1000, "Before Bald takes 1."),
    number("karma", "Karma", 0, -1000, 1000, "Before villainy takes 1 to 3."),
    Several(
        name="traits",
        label="Traits",
        choices=choose(TRAITS),
        most=len(TRAITS),
        help="Strong and Energized deal one row more, Tough takes one less, Fast dodges one better.",
    ),
    pick(
        "villainy",
        "Villainy",
        VILLAINY,
        help="Base Power ×2, ×3 or ×4, for 1, 2 or 3 Karma and as many vices.",
    ),
    Several(name="vices", label="Vices", choices=choose(VICES), most=3),
    number("budget", "Point budget", most=10**6, help="For powers, as the GM sets it. 0 is no limit."),
    Text(
        name="awakenings",
        label="Awakenings received",
        longest=LONGEST_AWAKENINGS,
        help="Fights fill this in.",
    ),
)


class Boost(Struct, omit_defaults=True):
    """An active Power-Up or Mode."""

    id: str
    name: str
    amount: str
    lasts: int | None = None  # own turns, if less than a Scene


class Attack(Struct, frozen=True, omit_defaults=True):
    """As it was launched. Fractions are kept as text."""

    using: Power
    power: str
    shifts: tuple[Term, ...] = ()  # of the damage row
    karma: bool = False  # the attacker's Karma shifts it
    sure: bool = False
    tries: int = 0  # that a Seeking attack has had


class Loose(Struct):
    """An attack that failed and may come round again."""

    attack: Attack
    at: str
    stale: bool = False  # the turn in which it can be steered has begun


class Fighter(state.Body, kw_only=True):
    base_power: int
    basic: str
    skill: str
    smarts: int
    cool: int
    karma: int  # copies draw on the original's, as they do its Karma shifts
    traits: tuple[str, ...] = ()
    villainy: str = "none"
    vices: tuple[str, ...] = ()
    budget: int = 0
    awakenings: str = ""
    techniques: list[Power] = []

    left: str = "1"  # of normal power, after damage
    lost: str = "0"  # the damage, where the house keeps it flat; copies share it as they do power
    copies: int = 1
    power_ups: list[Boost] = []
    modes: list[Boost] = []
    preparing: list[str] = []
    prepared: list[str] = []
    karma_shifts: list[str] = []  # "attacks", "defences"
    incapacitated: bool = False
    loose: list[Loose] = []
    dying: int = 0  # rounds that a slow kill has to go
    actions: int = 0
    tried_mode: bool = False

    @property
    def degree(self) -> int:
        return list(VILLAINY).index(self.villainy)

    def multiplier(self) -> Fraction:
        return sum((exact(boost.amount) for boost in self.power_ups), exact(self.basic))

    def normal(self, attack: Fraction | int = 0) -> Fraction:
        multiplier = self.multiplier() + attack if attack else self.multiplier()
        factors = (exact(self.skill), multiplier, *(exact(mode.amount) for mode in self.modes))
        above, below = prod(f.numerator for f in factors), prod(f.denominator for f in factors)
        return Fraction(self.base_power * above, self.copies * below)  # reduced once, which is the slow part

    def power(self, attack: Fraction | int = 0) -> Fraction:
        return self.after_damage(self.normal(attack))

    def after_damage(self, normal: Fraction) -> Fraction:
        if self.lost == "0":
            return normal * exact(self.left)
        return max(Fraction(0), normal - exact(self.lost) / self.copies)

    @property
    def hurt(self) -> bool:
        return self.left != "1" or self.lost != "0"

    @property
    def powerless(self) -> bool:
        """Asked after every change, so it works out power only where it must."""
        return not (
            all(map(exact, (self.left, self.basic, self.skill))) and (self.lost == "0" or self.power())
        )

    def set_power(self, power: Fraction, house: Values) -> None:
        """It stops at normal power."""
        normal = self.normal()
        power = min(power, normal)
        if not house["damage_scales"]:
            self.lost = stored((normal - power) * self.copies)
        elif normal:
            self.left = stored(power / normal)

    def workings(self) -> str:
        factors = [
            f"{self.base_power:,} Base",
            f"{show(exact(self.skill))} Skill",
            f"{show(self.multiplier())} multiplier",
        ]
        factors += [f"{show(exact(mode.amount))} {mode.name}" for mode in self.modes]
        factors += [f"1/{self.copies} as a copy"] * (self.copies > 1)
        factors += [f"{show(exact(self.left) * 100)}% left"] * (self.left != "1")
        lost = f" − {show(exact(self.lost) / self.copies)} lost" if self.lost != "0" else ""
        return " × ".join(factors) + lost

    def unable(self, status: str) -> str | None:
        """Why this fighter cannot attack (`NO_ATTACK`) or defend (`NO_DEFENCE`), if they cannot."""
        if self.incapacitated:
            return "You are incapacitated for the Scene."
        if STUNNED in self.timers:
            return "You are stunned."
        return "The GM has ruled it out for now." if status in self.timers else None


Fight = state.Fight[Fighter]
Play = play.Play[Fighter]


def stored(number: Fraction) -> str:
    return str(Fraction(ceil(number * FINEST), FINEST) if number.denominator > FINEST * FINEST else number)


def create(**fields: Any) -> Fighter:
    """Apply what villainy and baldness do at character creation."""
    fighter = Fighter(**fields)
    degree, bald = fighter.degree, "bald" in fighter.traits
    for name in ("basic", "skill"):
        if not Fraction(getattr(fighter, name)):
            raise Invalid("A multiplier of 0 would leave no power at all.", name)
    if len(fighter.vices) != degree:
        due = f"{VILLAINY[fighter.villainy]} characters have exactly {play.count(degree, 'vice')}."
        raise Invalid(due if degree else "Only a villain has vices.", "vices")
    if fighter.budget and (spent := sum(power.cost for power in fighter.techniques)) > fighter.budget:
        raise Invalid(
            f"The powers cost {show(Fraction(spent))}, over the budget of {fighter.budget:,}.", "budget"
        )
    fighter.base_power *= 1 + degree + bald
    fighter.karma -= degree
    fighter.cool -= bald
    return fighter
