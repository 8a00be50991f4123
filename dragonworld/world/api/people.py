from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import UNSET, Struct, UnsetType

from dragonworld.world import models
from dragonworld.world.api.shapes import Person
from dragonworld.world.forms.governing import InvitationForm, SuspensionForm
from dragonworld.world.models import User
from dragonworld.world.rest import (
    Body,
    GmRequest,
    Page,
    Paging,
    Search,
    Section,
    given,
    page_of,
    require_valid,
    shown,
)
from dragonworld.world.services import invitations, people, worlds

api = Section("People", "Accounts, invitations to sign up, and the audit log.")


class Member(Person):
    is_gm: bool
    is_active: bool
    date_joined: datetime


class MemberChange(Body):
    is_gm: bool | UnsetType = UNSET
    is_active: bool | UnsetType = UNSET
    reason: str = ""


class Invitation(Struct):
    id: int
    link: str
    note: str
    uses_left: int
    expires_at: datetime


class NewInvitation(Body):
    note: str = ""
    uses: int = 1


class AuditEntry(Struct):
    id: int
    at: datetime
    by: Person
    action: str
    reason: str
    url: str
    own: bool
    routine: bool


class AuditFilter(Search):
    own: bool | UnsetType = UNSET
    routine: bool | UnsetType = UNSET


def _members() -> QuerySet[User]:
    return User.objects.filter(deleted_at=None)


def _invitation(row: models.Invitation) -> Invitation:
    link = worlds.absolute(reverse("join", args=[row.code]))
    return Invitation(row.pk, link, row.note, row.uses_left, row.expires_at)


@api.get("people/")
def list_people(request: GmRequest, query: Search) -> Page[Member]:
    """Every account, oldest first."""
    return page_of(request, query, _members().filter(username__icontains=query.q).order_by("pk"), Member)


@api.patch("people/<int:person_id>/")
@transaction.atomic
def change_person(request: GmRequest, person_id: int, body: MemberChange) -> Member:
    """Appoint or dismiss a GM, or suspend or restore an account.

    A suspension needs a `reason`.
    """
    user = get_object_or_404(_members(), pk=person_id)
    if body.is_active is not UNSET:
        why = {} if body.is_active else require_valid(SuspensionForm(given(body)))
        people.set_suspended(by=request.user, user=user, suspended=not body.is_active, **why)
    if body.is_gm is not UNSET:
        people.set_gm(by=request.user, user=user, is_gm=body.is_gm)
    return shown(Member, user)


@api.get("invitations/")
def list_invitations(request: GmRequest, query: Paging) -> Page[Invitation]:
    """The links that still let people sign up."""
    return page_of(request, query, invitations.live().order_by("-id"), _invitation)


@api.post("invitations/", creates=True)
def invite(request: GmRequest, body: NewInvitation) -> Invitation:
    """Make a link that lets people sign up."""
    return _invitation(invitations.create(by=request.user, **require_valid(InvitationForm(given(body)))))


@api.delete("invitations/<int:invitation_id>/")
def withdraw_invitation(request: GmRequest, invitation_id: int) -> None:
    """Withdraw an invitation."""
    invitations.withdraw(by=request.user, invitation_id=invitation_id)


@api.get("audit/")
def list_audit_entries(request: GmRequest, query: AuditFilter) -> Page[AuditEntry]:
    """What GMs have done, newest first.

    `own` keeps the acts that touched the GM's own characters. `routine=false` leaves out NPCs' moves and a
    referee's answers.
    """
    found = models.AuditEntry.objects.filter(**given(query, but=Search.__struct_fields__))
    if query.q:
        found = found.filter(Q(action__icontains=query.q) | Q(reason__icontains=query.q))
    return page_of(request, query, found.select_related("by").order_by("-id"), AuditEntry)
