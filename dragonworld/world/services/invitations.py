"""Who may sign up."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from dragonworld.world.errors import Denied
from dragonworld.world.models import Invitation, User
from dragonworld.world.roles import require_gm
from dragonworld.world.services import worlds
from dragonworld.world.services.audit import audit

LASTS = timedelta(days=14)
DOUBLE_CLICK = timedelta(seconds=3)


def live() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


def admits(code: str) -> bool:
    return worlds.current().open_signup or live().filter(code=code).exists()


def spend(*, code: str) -> None:
    if not worlds.current().open_signup and not live().filter(code=code).update(uses_left=F("uses_left") - 1):
        raise Denied("That invitation has run out. Ask a GM for another.")


@transaction.atomic
def create(*, by: User, note: str, uses: int) -> Invitation:
    require_gm(by)
    worlds.locked()
    expiry = timezone.now() + LASTS
    if just_made := live().filter(note=note, uses_left=uses, expires_at__gt=expiry - DOUBLE_CLICK).first():
        return just_made
    audit(by=by, action=f"Made an invitation for {uses}", reason=note)
    return Invitation.objects.create(
        code=secrets.token_urlsafe(16), note=note, uses_left=uses, expires_at=expiry
    )


@transaction.atomic
def withdraw(*, by: User, invitation_id: int) -> None:
    require_gm(by)
    if Invitation.objects.filter(pk=invitation_id).delete()[0]:
        audit(by=by, action="Withdrew an invitation")
