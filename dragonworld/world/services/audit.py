from collections.abc import Iterable
from typing import NamedTuple

from dragonworld.server.rows import insert
from dragonworld.world.models import AuditEntry, User


class Deed(NamedTuple):
    action: str
    url: str
    owner_id: int | None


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


def audit_all(*, by: User, deeds: Iterable[Deed], reason: str = "") -> None:
    insert(
        [AuditEntry(by=by, action=d.action, reason=reason, url=d.url, own=d.owner_id == by.pk) for d in deeds]
    )
