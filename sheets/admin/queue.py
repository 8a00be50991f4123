"""The approval queue. It lives here because it shows each request beside its character."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.safestring import SafeString
from msgspec import Struct

from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Stat
from dragonworld.server.queries import among, compiled
from dragonworld.world.context import frame_of
from dragonworld.world.forms.asks import form_for
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import User, World
from dragonworld.world.paging import paged
from dragonworld.world.sent import whole, words_in
from sheets import skills, technique_panels
from sheets.models import Character, TechniqueSlot
from sheets.services import custom_techniques
from techniques.kinds import KINDS, asks_about
from techniques.lessons import lessons
from techniques.models import Submission
from techniques.services import queue
from techniques.texts import Text

QUEUE = "admin:techniques_submission_changelist"
PAGE = 12


class VerdictForm(forms.Form):
    reason = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="The player reads this. It is needed to ask for changes or to reject.",
    )


class Holder(Struct, frozen=True):
    name: str
    url: str
    exp: int
    capacity: int | None
    held: tuple[str, ...]


class Glance(Struct, frozen=True):
    """All that is shown of a request and its character, as plain values, by which its markup is kept."""

    pk: int
    title: str
    kind: str
    owner: str
    own: bool
    submitted_at: datetime
    note: str
    description: str
    stats: tuple[Stat, ...]
    holder: Holder | None
    state: str
    judge: str
    judged_at: datetime | None
    reason: str

    def get_state_display(self) -> str:
        return Submission.State(self.state).label


@compiled
def _characters(ids: list[int]) -> QuerySet[Character]:
    wits = Count("rank_purchases", filter=Q(rank_purchases__skill="intelligence"))
    return (
        Character.objects.filter(pk__in=among(ids)).only("name", "exp", "game", "is_npc").annotate(wits=wits)
    )


@compiled
def _slots(ids: list[int]) -> QuerySet[Any, tuple[Any, ...]]:
    held = TechniqueSlot.objects.filter(character__in=among(ids))
    return held.values_list("character", "slug", "technique__name", "learned")


def holders_of(submissions: list[Submission], world: World) -> dict[int | None, Holder]:
    """By character. A page of them is read as bare values, in a fraction of the time that their rows take."""
    if not (ids := [submission.character_id for submission in submissions if submission.character_id]):
        return {}
    held = defaultdict(list)
    for pk, slug, name, learned in _slots(ids):
        held[pk].append(f"{name or lessons()[slug].name}{'' if learned else ' (waiting)'}")
    return {
        each.pk: Holder(
            name=each.name,
            url=each.get_absolute_url(),
            exp=each.exp,
            capacity=skills.slots_at(vars(each)["wits"], world) if skills.has_capacity(each) else None,
            held=tuple(held[each.pk]),
        )
        for each in _characters(ids)
    }


def glance_at(request: HttpRequest, submission: Submission, holder: Holder | None) -> Glance:
    kind = KINDS[submission.kind]
    return Glance(
        pk=submission.pk,
        title=submission.title,
        kind=kind.label,
        owner=str(submission.owner),
        own=submission.owner_id == request.user.pk,
        submitted_at=submission.submitted_at,
        note=submission.note,
        description=submission.data.get("description", ""),
        stats=tuple(kind.facts(submission)),
        holder=holder,
        state=submission.state,
        judge=str(submission.judge or ""),
        judged_at=submission.judged_at,
        reason=submission.reason,
    )


@lru_cache(maxsize=512)
def markup(partial: str, glance: Glance) -> SafeString:
    return render_to_string(f"admin/queue/{partial}", {"glance": glance})


def inputs(form: VerdictForm, terms: forms.Form) -> SafeString:
    return render_to_string("admin/queue/review.html#inputs", {"form": form, "terms": terms})


@cache
def blank_inputs(asks: Sequence[Ask]) -> SafeString:
    return inputs(VerdictForm(), form_for(asks)())


def listing(*, decided: bool) -> QuerySet[Submission]:
    listed = (
        Submission.objects.filter(state__in=queue.VERDICTS).order_by("-pk") if decided else queue.waiting()
    )
    return listed.select_related("owner", "judge")


FIRST_PAGE = {
    False: compiled(lambda: listing(decided=False)[: PAGE + 1]),
    True: compiled(lambda: listing(decided=True)[: PAGE + 1]),
}


@compiled
def _submission(pk: int) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=pk).select_related("owner", "judge")


@compiled
def _character(pk: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=pk).select_related("location")


@admin.register(Submission)
class QueueAdmin(admin.ModelAdmin[Submission]):
    """Requests are never added, edited or deleted here, so it has only a list and a page for the verdict."""

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.queue), name="techniques_submission_changelist"),
            path("<int:pk>/", guard(self.review), name="techniques_submission_change"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def queue(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            return self.approve_ticked(request)
        decided, query = "decided" in request.GET, words_in(request.GET)
        if query:
            matching = Q(title__icontains=query) | Q(owner__username__iexact=query)
            page = paged(request, listing(decided=decided).filter(matching), PAGE)
        else:
            page = paged(
                request, listing(decided=decided) if "page" in request.GET else FIRST_PAGE[decided](), PAGE
            )
        holders = holders_of(page.rows, frame_of(request).world)
        glances = [glance_at(request, row, holders.get(row.character_id)) for row in page]
        cards = [markup("list.html#card", glance) for glance in glances]
        return render(
            request,
            "admin/queue/list.html",
            {"page": page, "cards": cards, "decided": decided, "query": query},
        )

    def approve_ticked(self, request: HttpRequest) -> HttpResponse:
        """The form names each version that was on the screen, so nothing unread is ever approved."""
        assert isinstance(request.user, User)
        field = "shown" if "all" in request.POST else "one" if "one" in request.POST else "ticked"
        ids = [whole(pk) for pk in request.POST.getlist(field)[:PAGE]]
        chosen = Submission.objects.filter(pk__in=ids)
        approved, refused = queue.approve_all(submissions=chosen, by=request.user)
        if approved:
            messages.success(request, f"Approved {approved} request{'s' * (approved != 1)}.")
        elif not refused:
            messages.error(request, "Tick the requests to approve.")
        for submission, reason in refused:
            messages.warning(request, f"Not approved: {submission}. {reason}")
        return redirect(QUEUE)

    def review(self, request: HttpRequest, pk: int) -> HttpResponse:
        assert isinstance(request.user, User)
        if not (submission := next(iter(_submission(pk)), None)):
            raise Http404
        kind, asks = KINDS[submission.kind], asks_about(submission)
        context: dict[str, Any] = {"inputs": blank_inputs(tuple(asks))}
        if request.method == "POST":
            verdict = request.POST.get("verdict", "")
            approving = verdict == Submission.State.APPROVED
            form, terms = VerdictForm(request.POST), form_for(asks)(request.POST if approving else None)
            if form.is_valid() and (terms.is_valid() or not approving):
                with refusals_on(form):
                    judged = queue.judge(
                        submission=submission,
                        by=request.user,
                        verdict=verdict,
                        reason=form.cleaned_data["reason"],
                        terms=terms.cleaned_data if approving else {},
                    )
                    messages.success(request, f"{judged.get_state_display()}: {judged}.")
                    return redirect(QUEUE)
            context = {"form": form, "inputs": inputs(form, terms)}
        holder = holders_of([submission], frame_of(request).world).get(submission.character_id)
        glance = glance_at(request, submission, holder)
        context |= {
            "glance": glance,
            "details": markup("review.html#details", glance),
            "settled": [
                (ask.label, submission.terms[ask.name]) for ask in asks if ask.name in submission.terms
            ],
        }
        if submission.state != Submission.State.WAITING:  # only one version waits at a time
            context["newer"] = (
                queue.waiting().filter(kind=kind.key, subject=submission.subject, pk__gt=pk).first()
            )
        if kind is custom_techniques.CUSTOM:
            character = next(iter(_character(submission.character_id or 0)), None)
            context["panels"] = technique_panels.rendered(request, Text.frozen_in(submission), character)
        return render(request, "admin/queue/review.html", context)
