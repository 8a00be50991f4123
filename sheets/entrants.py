"""Turning a stored character into what the rules read."""

from typing import Any

from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.rules.moves import Entrant
from sheets import skills
from sheets.models import Character


def entrant_for(character: Character, id: str, side: str) -> Entrant:
    return Entrant(id, character.name, side, sheet_of(character))


def sheet_of(character: Character) -> dict[str, Any]:
    if character.game != DEFAULT_GAME:
        return dict(character.answers)
    return {
        "power_level": character.power_level,
        "skills": {skill: skills.LETTERS[rank - 1] for skill, rank in skills.ranks(character).items()},
        "techniques": [slot.slug for slot in character.slots.all() if slot.learned and slot.slug],
    }
