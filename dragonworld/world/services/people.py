"""What GMs do to other people's accounts."""

from django.db import transaction
from django.urls import reverse

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.roles import require_gm
from dragonworld.world.services import accounts, mailboxes, worlds
from dragonworld.world.services.audit import audit
from dragonworld.world.services.notices import notify


def _hold(by: User, user: User) -> None:
    """Take turns on the world's lock, so that two GMs cannot remove each other at once."""
    worlds.locked()
    by.refresh_from_db()
    require_gm(by)
    user.refresh_from_db()
    if user.deleted_at:
        raise Denied("That account has been deleted.")


def _record(by: User, user: User, action: str, reason: str = "") -> None:
    audit(by=by, action=action, reason=reason, url=reverse("gm-person", args=[user.pk]), owners=[user.pk])


@transaction.atomic
def set_gm(*, by: User, user: User, is_gm: bool) -> None:
    _hold(by, user)
    if user.is_gm == is_gm:
        return
    if not is_gm:
        accounts.require_another_gm(user)
    user.is_gm = is_gm
    user.save(update_fields=["is_gm"])
    _record(by, user, f"Made {user} a GM" if is_gm else f"Ended {user}'s time as a GM")
    notify(user=user, topic=Topic.NEWS, text=f"You are {'now' if is_gm else 'no longer'} a GM.", url="/")


@transaction.atomic
def set_suspended(*, by: User, user: User, suspended: bool, reason: str = "") -> None:
    """A suspended person's sessions and API tokens stop working at once. Their characters stay."""
    _hold(by, user)
    if user == by:
        raise Denied("You cannot suspend yourself.")
    if suspended and not reason.strip():
        raise Denied("Give a reason, for the audit log.", "reason")
    if user.is_active == suspended:
        user.is_active = not suspended
        user.save(update_fields=["is_active"])
        _record(by, user, f"Suspended {user}" if suspended else f"Lifted {user}'s suspension", reason)


@transaction.atomic
def reset_link(*, by: User, user: User) -> str:
    _hold(by, user)
    if not user.is_active:
        raise Denied("Lift the suspension first.")
    _record(by, user, f"Made a password-reset link for {user}")
    notify(user=user, topic=Topic.NEWS, text=f"{by} made a link that resets your password.")
    return mailboxes.reset_link(user)
