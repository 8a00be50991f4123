"""Powers: what each may be built from, and what it costs."""

from fractions import Fraction

from msgspec import Struct

from dragonworld.rules.asks import Ratio, Several
from dragonworld.rules.board import Stat
from dragonworld.rules.errors import Invalid
from dragonworld.rules.power_ratio.tables import exact, show
from dragonworld.rules.shared.asks import choose, pick

MOST_COPIES = 8
MOST_MULTIPLIER = 10**6
NONE = "none"


class Kind(Struct, frozen=True):
    label: str
    effect: str  # with {} for the amount
    variations: tuple[str, ...] = ()
    cost: int | None = None  # None where it is not fixed


KINDS = {
    "attack": Kind(
        "Attack",
        "+{} to the multiplier for one attack",
        (
            "infinite",
            "slow",
            "long-start",
            "fast",
            "armor-piercing",
            "remote-control",
            "seeking",
            "no-finesse",
        ),
    ),
    "power-up": Kind("Power-Up", "+{} to the multiplier", ("awaken", "infinite", "short-time")),
    "mode": Kind("Mode", "Power ×{} for a Scene"),
    "multiform": Kind("Multiform", "Split into {} copies that share your power"),
    "regeneration": Kind("Regeneration", "Current power ×{}, up to normal", ("automatic",)),
    "stretching": Kind("Stretching", "Attack anyone in the fight, however far", cost=1),
    "telepathy": Kind("Telepathy", "Speak to a mind at any distance", cost=1),
    "sense-ki": Kind("Sense Ki", "Sense ki at level {} of 3", ("inner-sight",)),
    "telekinesis": Kind("Telekinesis", "Lift things with your mind", cost=1),
    "creation": Kind("Creation", "Make ordinary things from nothing"),
}
# Each with its label and what it adds to the cost.
VARIATIONS = {
    "infinite": ("Infinite", "2"),
    "slow": ("Slow", "-1"),
    "long-start": ("Long Start", "-2"),
    "fast": ("Fast", "1"),
    "armor-piercing": ("Armor-Piercing", "1"),
    "remote-control": ("Remote Control", "1"),
    "seeking": ("Seeking", "2"),
    "no-finesse": ("No Finesse", "-0.5"),
    "awaken": ("Awaken", "-1"),
    "short-time": ("Short Time", "-1"),
    "automatic": ("Automatic", "0"),  # doubles the cost instead
    "inner-sight": ("Inner Sight", "2"),
}
EXCLUSIVE = (("remote-control", "seeking", "no-finesse"), ("awaken", "short-time"))
AREAS = (NONE, "car", "building", "mountain", "city", "planet")  # the place is the Dodge penalty
NONLETHAL = {"annoying": (2, -1), "stunning": (1, 0), "incapacitating": (0, 1)}  # shift, cost
IMMORTAL = {NONE: "No", "part": "One body part", "cell": "One cell", "all": "Every part"}  # costs ×1 to ×4

TECHNIQUE = (
    pick("power", "Power", {name: kind.label for name, kind in KINDS.items()}),
    Ratio(
        name="amount",
        label="Amount",
        least=0,
        most=MOST_MULTIPLIER,
        default="2",
        help="What an Attack or Power-Up adds, a Mode's or Regeneration's multiplier, the number of copies, "
        "or the level of Sense Ki.",
    ),
    Several(
        name="variations",
        label="Variations",
        choices=choose({name: label for name, (label, _) in VARIATIONS.items()}),
        most=len(VARIATIONS),
        help="Awaken and Short Time are for Power-Ups, Automatic for Regeneration, Inner Sight for Sense Ki.",
    ),
    pick("area", "Attack: Area Effect", {area: area.title() for area in AREAS}),
    pick("nonlethal", "Attack: Nonlethal", {NONE: "No"} | {kind: kind.title() for kind in NONLETHAL}),
    pick(
        "aligned",
        "Attack: Aligned",
        {NONE: "No", "good": "Good", "evil": "Evil"},
        help="Good spares Karma 3 and up. Evil spares −3 and below.",
    ),
    Ratio(
        name="training",
        label="Mode: skill bought",
        least=0,
        most=MOST_MULTIPLIER,
        default="0",
        help="A Mode Skill starts at minus its multiplier, and this is added.",
    ),
    pick("immortal", "Regeneration: Nigh Immortal", IMMORTAL, help="What must be destroyed to kill you."),
    Ratio(
        name="base_cost",
        label="Base cost",
        least=0,
        most=MOST_MULTIPLIER,
        default="0",
        help="The text prices no Attack, Power-Up, Regeneration or Creation, so agree it with the GM.",
    ),
)
ONLY_FOR = {"area": "attack", "nonlethal": "attack", "aligned": "attack", "immortal": "regeneration"}


class Power(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    power: str = "attack"
    amount: str = "0"
    variations: tuple[str, ...] = ()
    area: str = NONE
    nonlethal: str = NONE
    aligned: str = NONE
    training: str = "0"
    immortal: str = NONE
    base_cost: str = "0"

    @property
    def size(self) -> Fraction:
        return exact(self.amount)

    @property
    def mode_skill(self) -> Fraction:
        return exact(self.training) - self.size

    @property
    def cost(self) -> Fraction:
        if self.power == "mode":
            return self.mode_skill + self.size
        own = (
            self.size if self.power in ("multiform", "sense-ki") else KINDS[self.power].cost or self.base_cost
        )
        cost = Fraction(own) + sum(Fraction(VARIATIONS[name][1]) for name in self.variations)
        if self.area != NONE:
            cost += AREAS.index(self.area) + 1
        if self.nonlethal != NONE:
            cost += NONLETHAL[self.nonlethal][1]
        return cost * (1 + ("automatic" in self.variations)) * (1 + list(IMMORTAL).index(self.immortal))

    @property
    def effect(self) -> str:
        return KINDS[self.power].effect.format(show(self.size))

    @property
    def traits(self) -> list[str]:
        notes = (
            (self.area, f"{self.area.title()} area"),
            (self.nonlethal, self.nonlethal.title()),
            (self.aligned, f"Aligned {self.aligned.title()}"),
            (self.immortal, "Nigh Immortal"),
        )
        return [
            *(VARIATIONS[name][0] for name in self.variations),
            *(note for has, note in notes if has != NONE),
        ]

    @property
    def summary(self) -> str:
        return " ".join(f"{sentence}." for sentence in (self.effect, ", ".join(self.traits)) if sentence)

    def check(self) -> None:
        kind, size = KINDS[self.power], self.size
        for name in self.variations:
            if name not in kind.variations:
                raise Invalid(f"{VARIATIONS[name][0]} is not a variation of {kind.label}.", "variations")
        for group in EXCLUSIVE:
            if len(both := [VARIATIONS[name][0] for name in group if name in self.variations]) > 1:
                raise Invalid(f"{' and '.join(both)} do not go together.", "variations")
        for field, power in ONLY_FOR.items():
            if getattr(self, field) != NONE and self.power != power:
                raise Invalid(f"This is only for {KINDS[power].label} powers.", field)
        if exact(self.training) and self.power != "mode":
            raise Invalid("This is only for Mode powers.", "training")
        if self.power == "multiform" and size not in range(2, MOST_COPIES + 1):
            raise Invalid(f"Multiform makes 2 to {MOST_COPIES} copies.", "amount")
        if self.power == "sense-ki" and size not in (1, 2, 3):
            raise Invalid("Sense Ki has level 1, 2 or 3.", "amount")
        if self.power in ("mode", "regeneration") and size <= 1:
            raise Invalid(f"A {kind.label}'s multiplier is more than 1.", "amount")

    def describe(self) -> list[Stat]:
        stats = [Stat(KINDS[self.power].label, self.effect), Stat("Cost", show(self.cost))]
        if self.power == "mode":
            stats.append(Stat("Mode Skill", show(self.mode_skill)))
        if self.traits:
            stats.append(Stat("Variations", ", ".join(self.traits)))
        return stats
