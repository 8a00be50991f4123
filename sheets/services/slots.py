"""Learning and forgetting techniques."""

from typing import Any

from sheets.models import Character


def fight_techniques(character: Character) -> list[str | dict[str, Any]]:
    """What the character takes into a fight: approved versions only. Prefetch `slots__technique__approved`."""
    known: list[str | dict[str, Any]] = []
    for slot in character.slots.all():
        if slot.learned and slot.technique is None:
            known.append(slot.slug)
        elif slot.learned and slot.technique and (approved := slot.technique.approved):
            known.append(
                {"id": f"custom-{slot.position}", "name": approved.data["name"], **approved.data["build"]}
            )
    return known
