from collections.abc import Collection, Iterable

from dragonworld.server.rows import insert
from dragonworld.world.models import AuditEntry, User


def audit(
    *,
    by: User,
    action: str,
    reason: str = "",
    url: str = "",
    owners: Iterable[int | None] = (),
    routine: bool = False,
) -> AuditEntry:
    """Record what a GM did. `owners` are the user ids of the player characters that it touched."""
    entry = AuditEntry(by=by, action=action, reason=reason, url=url, own=by.pk in owners, routine=routine)
    insert([entry])
    return entry


def audit_all(*, by: User, actions: Iterable[str], url: str, owners: Collection[int | None]) -> None:
    insert([AuditEntry(by=by, action=action, url=url, own=by.pk in owners) for action in actions])
