from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, Struct, UnsetType

from dragonworld.rules.asks import Ask
from dragonworld.world.api.shapes import Person, Stat
from dragonworld.world.rest import (
    Answers,
    Body,
    GmRequest,
    Id,
    Page,
    Search,
    Section,
    answers_to,
    given,
    page_of,
    shown,
)
from dragonworld.world.roles import PlayerRequest, is_gm
from techniques.kinds import KINDS, asks_about
from techniques.models import Submission
from techniques.models.submission import LONGEST_NOTE
from techniques.services import queue

api = Section("Approvals", "The queue of everything that players ask GMs for.")
Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]


class Request(Struct):
    """One version of something asked. An edit makes a new one, which replaces it."""

    id: int
    kind: str
    state: Submission.State
    title: str
    owner: Person
    character_id: int | None
    note: str
    submitted_at: datetime
    judge: Person | None
    judged_at: datetime | None
    reason: str
    terms: dict[str, Any]
    dismissed: bool
    facts: list[Stat] = []
    asks: Annotated[Sequence[Ask], Meta(description="What a GM settles when approving.")] = ()


class Asked(Struct):
    request: Annotated[Request | None, Meta(description="Null if it needed no GM, and so is done.")]


class RequestFilter(Search):
    state: Submission.State | UnsetType = UNSET
    kind: str | UnsetType = UNSET
    character_id: Id | UnsetType = UNSET
    owner_id: Id | UnsetType = UNSET
    dismissed: bool | UnsetType = UNSET


class Judgement(Body):
    verdict: Literal["approved", "changes", "rejected"]
    reason: Note = ""
    terms: Answers = {}


class Batch(Body):
    requests: Annotated[list[Id], Meta(min_length=1, max_length=100)]


class BatchResult(Struct):
    approved: int
    refused: Annotated[dict[str, str], Meta(description="The reasons, by request.")]


def request_view(submission: Submission) -> Request:
    found, kind = shown(Request, submission), KINDS[submission.kind]
    found.facts, found.asks = shown(list[Stat], kind.facts(submission)), asks_about(submission)
    return found


def asked(submission: Submission | None) -> Asked:
    return Asked(request_view(submission) if submission else None)


def _visible(request: PlayerRequest) -> QuerySet[Submission]:
    found = Submission.objects.all() if is_gm(request.user) else request.user.submissions.all()
    return found.select_related("owner", "judge")


@api.get("requests/")
def list_requests(request: PlayerRequest, query: RequestFilter) -> Page[Request]:
    """Your requests, or for a GM everyone's, oldest first.

    `?state=waiting` is the queue.
    """
    found = _visible(request).filter(title__icontains=query.q, **given(query, but=Search.__struct_fields__))
    return page_of(request, query, found, request_view)


@api.get("requests/<int:request_id>/")
def get_request(request: PlayerRequest, request_id: int) -> Request:
    """One request."""
    return request_view(get_object_or_404(_visible(request), pk=request_id))


@api.post("requests/<int:request_id>/verdict/")
def judge_request(request: GmRequest, request_id: int, body: Judgement) -> Request:
    """Approve, ask for changes or reject.

    The last two need a `reason`. `terms` answers the request's `asks`, such as a price.
    """
    submission = get_object_or_404(Submission, pk=request_id)
    terms = answers_to(asks_about(submission), body.terms)
    return request_view(
        queue.judge(submission=submission, by=request.user, terms=terms, **given(body, but=["terms"]))
    )


@api.post("requests/approve/")
def approve_requests(request: GmRequest, body: Batch) -> BatchResult:
    """Approve several, each on its usual terms."""
    found = Submission.objects.in_bulk(body.requests)
    approved, refused = queue.approve_all(submissions=found.values(), by=request.user)
    missing = {str(pk): "There is no such request." for pk in body.requests if pk not in found}
    return BatchResult(approved, missing | {str(submission.pk): reason for submission, reason in refused})


@api.post("requests/<int:request_id>/withdraw/")
def withdraw_request(request: PlayerRequest, request_id: int) -> None:
    """Take a request out of the queue."""
    queue.withdraw(submission=get_object_or_404(_visible(request), pk=request_id), by=request.user)


@api.post("requests/<int:request_id>/dismiss/")
def dismiss_verdict(request: PlayerRequest, request_id: int) -> None:
    """Clear a verdict from your Home."""
    queue.dismiss(submission=get_object_or_404(_visible(request), pk=request_id), by=request.user)
