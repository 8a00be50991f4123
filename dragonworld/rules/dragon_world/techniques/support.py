"""The Mystic techniques that work on allies, or outside a fight."""

from dragonworld.rules.dice import d10
from dragonworld.rules.dragon_world.actions import EXTRA, TWO_STANDARD, Bar, Situation, Variants, aim
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Aura
from dragonworld.rules.dragon_world.moves import Use
from dragonworld.rules.dragon_world.statuses import Bashed, Bleed, Corrupted, Slashed, cure
from dragonworld.rules.dragon_world.techniques.define import an_ally, entry, technique


@technique(
    "Heal", Kind.UTILITY, EXTRA, ki=25, team=True, mystic=True, variants=an_ally, rulings="R93 E16 E17"
)
def heal(use: Use) -> None:
    """A standing ally regains 4d10+3 HP and is rid of Bleed, Bashing, Slashing and Corruption."""
    use.heal(use.target, use.roll(4 * d10 + 3, use.name), f"{use.user.name}'s Heal")
    cure(use, use.target, Bleed, Bashed, Slashed, Corrupted)


entry(
    "Telepathy",
    Kind.UTILITY,
    "Passive",
    "While you stand, your allies have +1 to hit. You can also talk with anyone willing whom you can sense: "
    "on your planet, in your dimension from a Power Level of 1,000,000, and anywhere from 40,000,000,000.",
    Aura("Telepathy", 1),
    team=True,
    mystic=True,
    rulings="R94 E20",
)

NOBODY_TO_AWAKEN = Bar("It needs an unfused ally whose potential has never been awakened.", "R95")


def awakening(power_level: int) -> int:
    """What Awaken Potential adds to a stored Power Level (R95)."""
    return power_level // 2


def a_sleeper(now: Situation) -> Variants:
    return aim(
        [a for a in now.allies if not (a.character.awakened or a.character.partners)], NOBODY_TO_AWAKEN
    )


@technique(
    "Awaken Potential", Kind.UTILITY, TWO_STANDARD, ki=50, mystic=True, variants=a_sleeper, rulings="R95"
)
def awaken_potential(use: Use) -> None:
    """Raise another character's Base Power Level by half, for good, in a fight or outside one. It works once
    in their life, and counts as two of your Mystic techniques."""
    character = use.target.character
    character.awakened, character.awakening = True, awakening(character.power_level)
    character.power_level += character.awakening
    use.tell(f"awakens {use.target.name}'s potential", use.target)


entry(
    "Magic Materialization",
    Kind.UTILITY,
    "Passive",
    "Choose, for good, one item of 3,000z or less that needs repairs or recharging. You own it and never "
    "pay for those. If it is stolen, you can call it back.",
    mystic=True,
    rulings="R96",
)
