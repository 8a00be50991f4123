"""Pasting techniques from a forum, checking them, and copying techniques and sheets back out."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.roles import PlayerRequest, Request, gm_required, player_required
from sheets import forum
from sheets.access import readable
from sheets.entrants import load_builds
from sheets.models import Character
from sheets.repertoire import readable_text
from sheets.services import pasting
from sheets.views.builder import buildable_games, chosen_character, chosen_game
from techniques.forum.findings import Pasted
from techniques.forum.reading import read_post
from techniques.forum.writing import DIALECTS
from techniques.lessons import lessons

MOST_SKIPPED = 50  # lines listed in a preview


class PasteForm(forms.Form):
    post = forms.CharField(
        label="Forum post",
        help_text="One technique or a whole sheet, as BBCode, as Discord Markdown or copied from the page.",
        widget=forms.Textarea({"dir": "auto", "spellcheck": "false"}),
    )


@player_required
def paste(request: PlayerRequest) -> HttpResponse:
    character = chosen_character(request)
    context = _preview(request, character)
    if "keep" in request.POST and (post := context.get("post")):
        ticked = set(request.POST.getlist("take"))
        if chosen := [pasted for number, pasted in enumerate(post.techniques) if str(number) in ticked]:
            return _keep(request, chosen, character if request.POST["keep"] == "submit" else None)
        messages.error(request, "Tick at least one technique.")
    return render(request, "sheets/techniques/paste.html", context | {"character": character})


@gm_required
def check(request: PlayerRequest) -> HttpResponse:
    return render(request, "sheets/techniques/paste.html", _preview(request, None) | {"checking": True})


def _preview(request: PlayerRequest, character: Character | None) -> dict[str, Any]:
    game = chosen_game(request, character)
    form = PasteForm(request.POST if request.method == "POST" else None)
    context = {"form": form, "game": game, "games": {} if character else buildable_games(request)}
    if form.is_valid():
        with refusals_on(form):
            post = read_post(form.cleaned_data["post"], game)
            return context | {
                "post": post,
                "faulty": sum(not pasted.correct for pasted in post.techniques),
                "skipped": post.skipped[:MOST_SKIPPED],
                "more_skipped": len(post.skipped[MOST_SKIPPED:]),
                "learnable": lessons(),
            }
    return context


def _keep(request: PlayerRequest, chosen: list[Pasted], character: Character | None) -> HttpResponse:
    kept = pasting.keep(chosen=chosen, by=request.user, character=character)
    outcomes = {"Learned": kept.learned, "Waiting for a GM": kept.waiting, "Saved as drafts": kept.drafts}
    if said := " ".join(f"{outcome}: {', '.join(names)}." for outcome, names in outcomes.items() if names):
        messages.success(request, said)
    for refusal in kept.refusals:
        messages.warning(request, refusal)
    return redirect(character or "technique-drafts")


@require_safe
def copy_technique(request: Request, pk: int) -> HttpResponse:
    text, character = readable_text(request.user, pk)
    copies = [(dialect.name, dialect.technique(text)) for dialect in DIALECTS]
    context = {"name": text.name, "character": character, "copies": copies}
    return render(request, "sheets/techniques/copy.html", context)


@require_safe
def copy_sheet(request: Request, pk: int) -> HttpResponse:
    character = get_object_or_404(readable(request.user), pk=pk)
    load_builds([character])
    copies = [(dialect.name, forum.sheet(character, dialect)) for dialect in DIALECTS]
    context = {"name": character.name, "character": character, "copies": copies}
    return render(request, "sheets/techniques/copy.html", context)
