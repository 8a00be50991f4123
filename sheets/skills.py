"""A character's ranks, and what follows from them."""

from collections import Counter

from dragonworld.rules.dragon_world.sheet import Skills
from dragonworld.rules.games import DEFAULT_GAME
from sheets.models import Character


def has_skills(character: Character) -> bool:
    """Ranks, slots, gear and Power Level are Dragon World's. The other games' numbers are typed in."""
    return character.game == DEFAULT_GAME


def ranks(character: Character) -> Counter[str]:
    return Counter(purchase.skill for purchase in character.rank_purchases.all())


def skills_of(character: Character) -> Skills:
    return Skills.of(ranks(character))


def capacity(character: Character) -> int | None:
    """How many technique slots they have. None where there is no limit: NPCs, and games without slots."""
    return skills_of(character).slots if has_skills(character) and not character.is_npc else None
