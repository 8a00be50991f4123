"""A character's ranks, and what follows from them."""

from collections import Counter

from dragonworld.rules.board import Stat
from dragonworld.rules.dragon_world.sheet import Skills, describe_skills
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from sheets.models import Character


def has_skills(character: Character) -> bool:
    """Ranks, slots, gear and Power Level are Dragon World's. The other games' numbers are typed in."""
    return character.game == DEFAULT_GAME


def ranks(character: Character) -> Counter[str]:
    return Counter(purchase.skill for purchase in character.rank_purchases.all())


def skills_of(character: Character) -> Skills:
    return Skills.of(ranks(character))


def slots_at(intelligence: int, world: World | None = None) -> int:
    return (world or worlds.current()).starting_slots + intelligence


def capacity(character: Character, world: World | None = None) -> int | None:
    """How many technique slots they have. None where there is no limit: NPCs, and games without slots."""
    return slots_at(ranks(character)["intelligence"], world) if has_capacity(character) else None


def has_capacity(character: Character) -> bool:
    return has_skills(character) and not character.is_npc


def stats(character: Character, world: World | None = None) -> list[Stat]:
    """What follows from their ranks, with the slots that they have in this world."""
    return describe_skills(skills_of(character), None if character.is_npc else slots_at(0, world))
