"""What the pages about characters share: acting on a form exactly once."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.roles import PlayerRequest
from dragonworld.world.services.limits import tally
from sheets.models import Character
from sheets.services import characters, portraits

REMEMBERED_SECONDS = 600


def posted(request: HttpRequest) -> tuple[Any, ...]:
    """The arguments that bind a form, or none for a GET."""
    return (request.POST, request.FILES) if request.method == "POST" else ()


def count_upload(request: PlayerRequest) -> None:
    if request.FILES:
        portraits.count_upload(request.user)


def is_repeat(request: HttpRequest) -> bool:
    """Whether this very form was sent before. Call it in the transaction that acts on the form.

    Each rendering of a page masks its CSRF token afresh, so only a double click or a resend matches.
    """
    if "csrfmiddlewaretoken" not in request.POST:
        return False
    files = [(upload.name, upload.size) for _, uploads in request.FILES.lists() for upload in uploads]
    sent = hashlib.sha256(repr((request.path, request.POST.urlencode(), files)).encode()).hexdigest()
    return tally(f"form:{sent}", REMEMBERED_SECONDS)[0] > 1


def attempt(
    request: HttpRequest, act: Callable[[], str | Character], *forms: BaseForm, otherwise: str | Character
) -> HttpResponse | None:
    """Act on valid forms and go where `act` says, or on a repeat to `otherwise`. A refusal stays."""
    if not all([form.is_valid() for form in forms]):  # noqa: C419 (every form is to show its errors)
        return None
    with refusals_on(*forms), transaction.atomic():
        return redirect(otherwise if is_repeat(request) else act())
    return None


def copy_once(request: PlayerRequest, make: Callable[[], Character]) -> HttpResponse:
    """Answer a button that makes a character out of another."""
    characters.count_creation(request.user)
    with transaction.atomic():
        return redirect("characters" if is_repeat(request) else make())


def form_page(
    request: HttpRequest, character: Character, form: BaseForm, act: Callable[[], str], **words: Any
) -> HttpResponse:
    """A page with one form about a character. `act` returns what to say on their sheet afterwards."""

    def act_and_say() -> Character:
        messages.success(request, act())
        return character

    return attempt(request, act_and_say, form, otherwise=character) or render(
        request, "sheets/form.html", {"character": character, "form": form, **words}
    )
