"""A character's ranks, and what follows from them."""

from collections import Counter

from dragonworld.rules.games import DEFAULT_GAME
from sheets.models import Character

LETTERS = "FEDCBASZ"


def ranks(character: Character) -> Counter[str]:
    return Counter(purchase.skill for purchase in character.rank_purchases.all())


def capacity(character: Character) -> int | None:
    """How many technique slots they have. None where there is no limit: NPCs, and games without slots."""
    if character.is_npc or character.game != DEFAULT_GAME:
        return None
    return 7 + ranks(character)["intelligence"]
