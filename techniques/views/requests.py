"""A player's side of the approval queue, and its panels on Home."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from dragonworld.world.roles import PlayerRequest, is_gm, player_required
from techniques.models import Submission
from techniques.services import queue


@player_required
@require_POST
def withdraw(request: PlayerRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(_own(request), pk=pk)
    if submission.state != Submission.State.WITHDRAWN:
        queue.withdraw(submission=submission, by=request.user)
    messages.success(request, f"Withdrawn: {submission}.")
    return redirect(submission.link)


@player_required
@require_POST
def dismiss(request: PlayerRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(_own(request), pk=pk)
    queue.dismiss(submission=submission, by=request.user)
    return HttpResponse() if request.htmx else redirect(submission.link)


def verdicts_panel(request: HttpRequest) -> dict[str, Any] | None:
    verdicts = queue.unseen_verdicts(request.user.pk or 0)
    return {"requests": verdicts, "due": False} if verdicts else None


def queue_panel(request: HttpRequest) -> dict[str, Any] | None:
    if not is_gm(request.user):
        return None
    oldest = queue.oldest_waiting()
    return {"oldest": oldest, "total": oldest[0].total} if oldest else None


def _own(request: HttpRequest) -> QuerySet[Submission]:
    return Submission.objects.filter(owner_id=request.user.pk or 0)
