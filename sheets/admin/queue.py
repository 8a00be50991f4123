"""The approval queue. It lives here because it shows each request beside its character."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from dragonworld.rules.board import Stat
from dragonworld.world.context import frame_of
from dragonworld.world.forms.asks import form_for
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import User, World
from dragonworld.world.paging import paged, searched
from sheets import skills, technique_panels
from sheets.entrants import load_builds
from sheets.models import Character
from sheets.services import custom_techniques, slots
from techniques.kinds import KINDS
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


@dataclass(frozen=True)
class Glance:
    """A request with its numbers and its character's slots."""

    submission: Submission
    character: Character | None
    world: World

    @property
    def kind(self) -> str:
        return KINDS[self.submission.kind].label

    @property
    def stats(self) -> tuple[Stat, ...]:
        return tuple(KINDS[self.submission.kind].facts(self.submission))

    @property
    def numbers(self) -> str:
        return _numbers(self.stats)

    @property
    def capacity(self) -> int | None:
        return skills.capacity(self.character, self.world) if self.character else None

    @property
    def held(self) -> list[str]:
        held = self.character.slots.all() if self.character else ()
        return [f"{slots.name_of(slot)}{'' if slot.learned else ' (waiting)'}" for slot in held]


@lru_cache(1_000)
def _numbers(stats: tuple[Stat, ...]) -> str:
    return render_to_string("techniques/page.html#numbers", {"stats": stats})


def glances(request: HttpRequest, submissions: list[Submission]) -> list[Glance]:
    characters = Character.objects.in_bulk({submission.character_id for submission in submissions} - {None})
    load_builds(characters.values())
    world = frame_of(request).world
    return [Glance(submission, characters.get(submission.character_id), world) for submission in submissions]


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

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return render(request, f"admin/queue/{template}", self.admin_site.each_context(request) | context)

    def queue(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            return self.approve_ticked(request)
        decided, query = "decided" in request.GET, searched(request)
        listed = (
            Submission.objects.filter(state__in=queue.VERDICTS).order_by("-pk")
            if decided
            else queue.waiting()
        )
        if query:
            listed = listed.filter(Q(title__icontains=query) | Q(owner__username__iexact=query))
        page = paged(request, listed.select_related("owner", "judge"), PAGE)
        return self.page(
            request, "list.html", page=page, glances=glances(request, page.rows), decided=decided, query=query
        )

    def approve_ticked(self, request: HttpRequest) -> HttpResponse:
        """The form names each version that was on the screen, so nothing unread is ever approved."""
        assert isinstance(request.user, User)
        field = "shown" if "all" in request.POST else "one" if "one" in request.POST else "ticked"
        ids = [pk for pk in request.POST.getlist(field)[:PAGE] if pk.isdecimal() and len(pk) < 19]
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
        submission = get_object_or_404(Submission.objects.select_related("owner", "judge"), pk=pk)
        kind = KINDS[submission.kind]
        data = request.POST if request.method == "POST" else None
        verdict = request.POST.get("verdict", "")
        approving = verdict == Submission.State.APPROVED
        form, terms = VerdictForm(data), form_for(kind.asks)(data if approving else None)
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
        (glance,) = glances(request, [submission])
        custom = kind is custom_techniques.CUSTOM
        return self.page(
            request,
            "review.html",
            glance=glance,
            form=form,
            terms=terms,
            settled=[
                (ask.label, submission.terms[ask.name]) for ask in kind.asks if ask.name in submission.terms
            ],
            newer=queue.waiting().filter(kind=kind.key, subject=submission.subject, pk__gt=pk).first(),
            panels=technique_panels.rendered(request, Text.frozen_in(submission), glance.character)
            if custom
            else [],
        )
