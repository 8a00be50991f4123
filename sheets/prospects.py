"""What the coming Quarters hold for a character."""

from dragonworld.world.models import World
from sheets.models import Character


def prospects(character: Character, world: World) -> list[tuple[int, str]]:
    """Each with the Quarter at whose beginning it happens, soonest first. Load wounds and the Activity."""
    found = [(w.heals_at, f"The {w.get_limb_display()} heals") for w in character.wounds.all() if w.heals_at]
    if activity := getattr(character, "activity", None):
        found.append((activity.ends_at, f"Finishes “{activity}”"))
    if character.hp_lost or character.ki_lost:
        found.append((world.quarter + 1, "HP and Ki return"))
    for through, text in (
        (character.recovering_through, "Has recovered, and may Challenge again"),
        (character.protected_through, "May be Challenged again"),
    ):
        if through is not None and through >= world.quarter:
            found.append((through + 1, text))
    return sorted((max(quarter, world.quarter + 1), text) for quarter, text in found)
