from collections.abc import Iterable

from dragonworld.world.models import AuditEntry, User


def audit(
    *, by: User, action: str, reason: str = "", url: str = "", owners: Iterable[int | None] = ()
) -> AuditEntry:
    """Record what a GM did. `owners` are the user ids of the player characters that it touched."""
    return AuditEntry.objects.create(by=by, action=action, reason=reason, url=url, own=by.pk in owners)
