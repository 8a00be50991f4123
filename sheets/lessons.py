"""What a character has learned, and what stands between them and the next lesson."""

from collections.abc import Collection

from dragonworld.rules.dragon_world.catalogue import Tag
from dragonworld.rules.games import DEFAULT_GAME
from sheets.models import Character
from techniques.lessons import Lesson, lessons


def learned(character: Character) -> set[str]:
    return {slot.slug for slot in character.slots.all() if slot.learned and slot.slug}


def is_mystic(character: Character) -> bool:
    return any("mystic" in held.gear.effects.get("tags", ()) for held in character.holdings.all())


def obstacle(character: Character, lesson: Lesson, known: Collection[str], mystic: bool) -> str:
    """Why they cannot learn it, room aside; blank if they can. An NPC needs only the tier below."""
    if character.game != DEFAULT_GAME:
        return "Belongs to another game"
    if character.is_npc and not lesson.tier:
        return ""
    if missing := [lessons()[slug].name for slug in lesson.requires if slug not in known]:
        return f"Needs {' and '.join(missing)}"
    if Tag.MYSTIC in lesson.entry.tags and not mystic:
        return "Needs a Mystic trait"
    return ""


def free_picks(character: Character, starting: int) -> int:
    """How many of the starting techniques are left to choose (E5). Special ones are never among them."""
    chosen = sum(not (slot.slug and lessons()[slot.slug].special) for slot in character.slots.all())
    return max(0, starting - chosen - character.techniques_forgotten)
