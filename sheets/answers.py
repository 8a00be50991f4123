"""A GM's answers about a form, item or trait, as people read them."""

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.gear import GEAR_ASKS
from sheets.models import Gear


def effects_in_words(gear: Gear) -> list[tuple[str, str]]:
    """What a form, item or trait does, under the labels that its GM filled in."""
    found = [(ask.label, ask.spell(gear.effects[ask.name])) for ask in GEAR_ASKS if ask.name in gear.effects]
    if grants := gear.effects.get("grants"):
        found.append(("Grants", ", ".join(CATALOGUE[slug].name for slug in grants)))
    return found
