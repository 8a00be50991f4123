from dragonworld.world.models import User
from dragonworld.world.services.audit import audit
from sheets.models import Character


def audit_npc(character: Character, by: User, did: str) -> None:
    """An NPC's sheet has no limits and can be looted, so whatever changes it is a GM's act."""
    if character.is_npc:
        audit(by=by, action=f"{did} the NPC {character}", url=character.get_absolute_url())
