"""The arithmetic of a Signature or Finisher: its dice, price and status chance (R97, R98, R101, R108)."""

from collections.abc import Mapping

from msgspec import Struct

from dragonworld.rules.asks import Ask, Choice, Pick, read_answers
from dragonworld.rules.board import Stat
from dragonworld.rules.dice import Pool, d4, d8, d12
from dragonworld.rules.errors import Invalid, no_such


class Part(Struct, frozen=True):
    """One choice in the builder."""

    name: str
    text: str
    dice: int = 0  # damage dice that it adds
    chance: int = 0  # percent, on a Signature
    rulings: tuple[str, ...] = ()


CORES = {
    "signature": Part("Signature", "2d8+4 for 15 Ki.", 2, rulings=("R97",)),
    "finisher": Part(
        "Finisher",
        "2d12+10 for 20 Ki, and a Status is 10% likelier. One a turn and two a battle.",
        2,
        rulings=("R97", "R100"),
    ),
}
TARGETINGS = {
    "single": Part("Single", "One opponent."),
    "multi": Part(
        "Multi",
        "Two or more opponents on one roll. One die fewer, double Ki, and 10 Ki for each target past two.",
        -1,
        rulings=("R98", "R99"),
    ),
    "area": Part("Area", "Everyone else in the fight, allies too, for double Ki.", rulings=("R98", "R99")),
}
MAIN_EFFECTS = {
    "none": Part("None", "No Main Effect."),
    "damaging": Part("Damaging", "Two more damage dice.", 2, rulings=("R97",)),
    "bashing": Part(
        "Bashing",
        "Needs a Bashing weapon. Each hit takes 5% Power Level and 1 Defense, up to four times.",
        rulings=("R103", "R162"),
    ),
    "slashing": Part(
        "Slashing",
        "Needs a Slashing weapon. Adds 1d4 (2d4 on a Finisher), and each hit takes 1 Attack, up to four.",
        rulings=("R104", "R157", "R162", "E15"),
    ),
    "draining": Part("Draining", "A hit burns 1d12+4 Ki (2d12+4 on a Finisher).", rulings=("R105",)),
    "piercing": Part("Piercing", "Ignores 4 DR and counts double against Temp HP.", rulings=("R106",)),
    "homing": Part(
        "Homing",
        "After a miss, 5 Ki buys one more try at +2, on the same target or another.",
        rulings=("R107", "R168"),
    ),
    "overwhelming": Part(
        "Overwhelming",
        "Five more damage dice, and only League's DR counts. Paid for in HP as well as Ki.",
        5,
        rulings=("R9", "R108", "R166"),
    ),
    "sacrificing": Part(
        "Sacrificing",
        "Finishers only. Costs no Ki, adds all your HP and Ki to the damage, and kills you.",
        rulings=("R109", "R162"),
    ),
}
STATUS_OPTIONS = {
    "none": Part("None", "No Status."),
    "extra-damaging": Part("Extra Damaging", "One more damage die.", 1, rulings=("R97", "R101")),
    "crippling": Part("Crippling", "May break a limb: −10% Power Level.", 0, 40, ("R101", "R110", "R111")),
    "severing": Part("Severing", "May take a limb: −20% Power Level.", 0, 20, ("R101", "R110", "R112")),
    "bleeding": Part("Bleeding", "May cost 2d8+1 HP a turn for three turns.", 0, 30, ("R101", "R113")),
    "stunning": Part("Stunning", "May cost a Standard Action for two turns.", 0, 30, ("R101", "R115")),
    "paralyzing": Part("Paralyzing", "May cost every Action for a turn.", 0, 20, ("R101", "R118")),
}
STATUSES = {
    "crippled": Part(
        "Crippled",
        "A broken limb: −10% Current Power Level each, two at most. One heals every four Quarters.",
        rulings=("R110", "R111", "R120", "R151"),
    ),
    "severed": Part(
        "Severed",
        "A lost limb: −20% Current Power Level each, two at most. It does not heal by itself.",
        rulings=("R110", "R111", "R112", "R120", "R151"),
    ),
    "bleed": Part(
        "Bleed",
        "Lose 2d8+1 HP on the turn of the hit and at the start of the next two, whatever your DR or Temp HP.",
        rulings=("R113", "R114", "E4"),
    ),
    "stunned": Part(
        "Stunned",
        "For your next two turns you have one Standard Action fewer and cannot attack anyone who flees.",
        rulings=("R115", "R116", "R117", "E2"),
    ),
    "paralyzed": Part(
        "Paralyzed",
        "On your next turn you have no Standard Action, Extra Action or Reaction.",
        rulings=("R115", "R118", "R119", "E2"),
    ),
}
MENUS = {"core": CORES, "targeting": TARGETINGS, "main": MAIN_EFFECTS, "status": STATUS_OPTIONS}
KI_PER_FURTHER_TARGET = 10


class Custom(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A technique made from the builder's parts. The Special Signatures and Finishers start as one too."""

    id: str
    core: str
    targeting: str = "single"
    main: str = "none"
    status: str = "none"
    name: str = ""

    def check(self) -> None:
        for key, menu in MENUS.items():
            if getattr(self, key) not in menu:
                raise Invalid(no_such(key, getattr(self, key), menu), key)
        if self.main == "sacrificing" and not self.finisher:
            raise Invalid("Only a Finisher can be Sacrificing.", "main")

    @property
    def parts(self) -> tuple[Part, ...]:
        """Its core, targeting, Main Effect and Status."""
        return tuple(menu[getattr(self, key)] for key, menu in MENUS.items())

    @property
    def finisher(self) -> bool:
        return self.core == "finisher"

    @property
    def dice(self) -> tuple[Pool, ...]:
        """Its own damage dice. The first pool is the main one and holds the flat damage."""
        count = sum(part.dice for part in self.parts)
        main = count * d12 + 10 if self.finisher else count * d8 + 4
        return (main, (1 + self.finisher) * d4) if self.main == "slashing" else (main,)

    def ki(self, targets: int = 1) -> int:
        if self.main == "sacrificing":
            return 0
        further = max(0, targets - 2) if self.targeting == "multi" else 0
        spread = 1 if self.targeting == "single" else 2
        return (20 if self.finisher else 15) * spread + KI_PER_FURTHER_TARGET * further

    @property
    def hp(self) -> int:
        if self.main != "overwhelming":
            return 0
        return (60 if self.finisher else 40) * (2 if self.targeting == "single" else 3) // 2

    @property
    def chance(self) -> int:
        """The percent chance of its Status; 0 if it has none."""
        chance = self.parts[3].chance
        return chance + 10 if chance and self.finisher else chance

    @property
    def damage_text(self) -> str:
        main, *others = self.dice
        return "+".join((f"{main.count}d{main.sides}", *map(str, others), str(main.flat)))

    @property
    def cost_text(self) -> str:
        if self.main == "sacrificing":
            return "All HP and Ki"
        further = f", +{KI_PER_FURTHER_TARGET} Ki a target past two" if self.targeting == "multi" else ""
        return f"{self.ki()} Ki{f' and {self.hp} HP' if self.hp else ''}{further}"

    @property
    def effects_text(self) -> str:
        _, _, main, status = self.parts
        names = (main.name, f"{status.name} ({self.chance}%)" if self.chance else status.name)
        return ", ".join(name for name in names if name != "None") or "None"

    @property
    def rulings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(ruling for part in self.parts for ruling in part.rulings))


def lowest_face(chance: int) -> int:
    """The d10 face from which a percent chance succeeds."""
    return 11 - chance // 10


def _pick(name: str, label: str) -> Pick:
    return Pick(name=name, label=label, choices=tuple(Choice(k, p.name) for k, p in MENUS[name].items()))


TECHNIQUE_ASKS: tuple[Ask, ...] = (
    _pick("core", "Core type"),
    _pick("targeting", "Targeting"),
    _pick("main", "Main Effect"),
    _pick("status", "Status"),
)


def read_custom(build: Mapping[str, object]) -> Custom:
    """The technique that answers to `TECHNIQUE_ASKS` describe, or `Invalid`."""
    custom = Custom("", **read_answers(TECHNIQUE_ASKS, build))
    custom.check()
    return custom


def describe_technique(build: Mapping[str, object]) -> list[Stat]:
    custom = read_custom(build)
    core, targeting, main, status = custom.parts
    dice = ", ".join(f"{part.dice:+} for {part.name}" for part in custom.parts if part.dice)
    effects = " ".join(part.text for part in (main, status) if part.name != "None")
    stats = [
        Stat("Type", f"Offense, {core.name}, {targeting.name}", note=targeting.text),
        Stat("Action", "Standard"),
        Stat("Damage", custom.damage_text, note=f"Number of dice: {dice.removeprefix('+')}"),
        Stat("Effects", custom.effects_text, note=effects),
        Stat("Cost", custom.cost_text),
    ]
    if custom.chance:
        stats.append(
            Stat("Status chance", f"{custom.chance}%", note=f"{lowest_face(custom.chance)} or more on a d10")
        )
    return stats
