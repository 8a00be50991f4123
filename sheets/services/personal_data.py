"""A person's characters in the export of their data, and when they delete their account."""

from typing import Any

from django.db.models import Prefetch

from dragonworld.world.models import User
from sheets import access
from sheets.entrants import load_builds
from sheets.loading import activity_of
from sheets.models import LedgerEntry
from sheets.services import characters, locks, sheet_files

STANDING = ("approved", "shared", "hp_lost", "ki_lost", "recovering_through", "protected_through", "awakened")


def export(user: User) -> dict[str, Any]:
    entries = Prefetch("ledger", LedgerEntry.objects.select_related("gear").order_by("pk"))
    mine = (
        access.existing()
        .filter(owner=user)
        .select_related("portrait", "location", "activity")
        .prefetch_related(entries)
        .order_by("pk")
    )
    load_builds(mine)
    return {
        "characters": [
            {
                "sheet": sheet_files.export(character, user),
                "life": character.life,
                "location": character.location and character.location.name,
                "created_at": character.created_at.isoformat(),
                "draft": character.is_draft,
                **{name: getattr(character, name) for name in STANDING},
                "suppressed_to": None if character.suppressed_to is None else str(character.suppressed_to),
                "wounds": [str(wound) for wound in character.wounds.all()],
                "activity": str(activity_of(character) or ""),
                "ledger": [
                    {
                        "at": entry.at.isoformat(),
                        "what": str(entry),
                        "why": entry.reason,
                        "fight": entry.fight_id,
                    }
                    for entry in character.ledger.all()
                ],
            }
            for character in mine
        ]
    }


def erase(user: User) -> None:
    """Their belongings stay, so that a fight that they leave behind can still be settled."""
    for character in locks.lock_all(access.existing().filter(owner=user)):
        characters.erase(character=character)
