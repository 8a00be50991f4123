"""The forms, items and traits that a new world starts with."""

from typing import Literal

from msgspec import Struct, structs

from dragonworld.rules.dragon_world.gear import Gear


class Stock(Struct, frozen=True):
    """Gear that a new world starts with. A sample's numbers are ours; the others' are the game's."""

    kind: Literal["form", "item", "trait"]
    gear: Gear
    description: str
    price: int | None = None  # Zeni at the Interstellar Market; None if it cannot be bought
    sample: bool = False


def _weapons(effect: str) -> tuple[Stock, Stock]:
    title = effect.title()
    basic = Gear("", tags=("weapon", effect), effect=effect, applies_to="physical-strikes")
    return (
        Stock(
            "item",
            structs.replace(basic, id=f"{effect}-weapon", name=f"Basic Weapon ({title})", repair=100),
            f"Permits {title} techniques and makes Physical Strikes {title}.",
            1000,
        ),
        Stock(
            "item",
            structs.replace(basic, id=f"magic-{effect}-weapon", name=f"Magic Weapon ({title})", damage=2),
            f"A {title} weapon that adds 2 damage to Physical Strikes and never needs repair.",
            20_000,
        ),
    )


STARTING_GEAR = (
    *_weapons("slashing"),
    *_weapons("bashing"),
    Stock(
        "item",
        Gear(
            "piercing-weapon",
            "Piercing Weapon",
            damage_dice="2d4",
            effect="piercing",
            applies_to="physical-strikes",
            tags=("weapon",),
            repair=100,
        ),
        "Physical Strikes gain 2d4 and Piercing.",
        1000,
    ),
    Stock(
        "item",
        Gear(
            "energy-blaster",
            "Energy Blaster",
            damage_dice="2d6",
            applies_to="energy-blasts",
            tags=("weapon",),
            repair=200,
        ),
        "Energy Blasts gain 2d6.",
        2000,
    ),
    Stock("item", Gear("z-sword", "Z-Sword", multiplier=2, tags=("weapon",)), "Doubles Base Power Level."),
    Stock(
        "item",
        Gear("potara-earrings", "Potara Earrings", consumable=True, grants=("potara-fusion",)),
        "Allows Potara Fusion with an ally who has them too, and is destroyed by it.",
    ),
    Stock(
        "trait",
        Gear("makyo-star", "Makyo Star", multiplier=3, temporary=True),
        "Triples Base Power Level while it is near.",
    ),
    Stock("form", Gear("oozaru", "Oozaru", multiplier=2, stacking="add"), "The Great Ape: ×2."),
    Stock(
        "form", Gear("kaioken-x4", "Kaioken ×4", multiplier=4, stacking="add"), "×4, added to other forms."
    ),
    Stock("trait", Gear("saiyan-tail", "Saiyan Tail", tags=("tail",)), "A fifth limb.", sample=True),
    Stock("trait", Gear("mystic", "Mystic", tags=("mystic",)), "Allows Mystic techniques.", sample=True),
    Stock(
        "item",
        Gear(
            "senzu-bean",
            "Senzu Bean",
            activated=True,
            consumable=True,
            heal="100%",
            restore_ki="100%",
            cures=True,
        ),
        "Restores all HP and Ki, and closes wounds.",
        sample=True,
    ),
)
