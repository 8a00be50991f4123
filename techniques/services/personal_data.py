"""This app's part in exporting and deleting an account."""

from typing import Any

from dragonworld.world.models import User


def export(user: User) -> dict[str, Any]:
    asked = user.submissions.values(
        "kind", "title", "note", "data", "state", "reason", "terms", "submitted_at"
    )
    return {
        "techniques": list(user.techniques.values("game", "name", "description", "build", "is_draft")),
        "requests": [{**row, "submitted_at": row["submitted_at"].isoformat()} for row in asked],
    }


def erase(user: User) -> None:
    """Fights keep their own frozen copy of a technique's numbers, so they lose nothing."""
    user.techniques.all().delete()
    user.submissions.all().delete()
