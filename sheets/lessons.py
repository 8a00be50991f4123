"""What can go into a Dragon World character's slots, and what stands in the way."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Kind, Tag, Technique
from dragonworld.rules.games import DEFAULT_GAME
from sheets.models import Character

TIERS = ("enhanced", "mastered")  # the sheet's keys for a teleport's second and third tier


@dataclass(frozen=True)
class Lesson:
    """A premade technique, or a further tier of a teleport, which takes a slot of its own (R11)."""

    slug: str
    name: str
    entry: Technique
    requires: tuple[str, ...]
    tier: int = 0

    @property
    def special(self) -> bool:
        return self.entry.kind not in (Kind.DEFENSE, Kind.UTILITY)


@cache
def lessons() -> dict[str, Lesson]:
    found = {}
    for entry in CATALOGUE.values():
        if entry.slots:
            found[entry.slug] = below = Lesson(entry.slug, entry.name, entry, entry.requires)
            for tier, word in enumerate(TIERS if entry.tiers else (), 1):
                slug = f"{entry.slug}-{word}"
                found[slug] = below = Lesson(slug, f"{entry.name} ({word})", entry, (below.slug,), tier)
    return found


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
