"""Building and editing custom techniques, and a player's drafts."""

import json
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe

from dragonworld.rules.games import games
from dragonworld.world.context import frame_of
from dragonworld.world.errors import Denied
from dragonworld.world.forms.asks import AskForm
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, player_required
from dragonworld.world.sent import whole
from dragonworld.world.services import worlds
from sheets import lookups, technique_panels
from sheets.access import editable
from sheets.forms.builder import Part, WordsForm, build_form, questions
from sheets.models import Character
from sheets.repertoire import editable_technique
from sheets.services import custom_techniques, slots
from techniques.models import Technique
from techniques.services import drafts
from techniques.texts import Text, text_of

PAGE = "sheets/techniques/builder.html"


def chosen_character(request: PlayerRequest) -> Character | None:
    """The character that the address or the form names."""
    pk = request.GET.get("character") or request.POST.get("character")
    return lookups.editable(request, whole(pk)) if pk else None


def buildable_games(request: PlayerRequest) -> dict[str, str]:
    offered = worlds.offered_games(frame_of(request).world)
    return {key: game.name for key, game in offered.items() if game.technique_asks}


def chosen_game(request: PlayerRequest, character: Character | None) -> str:
    game = (
        character.game if character else request.GET.get("game") or next(iter(buildable_games(request)), "")
    )
    if game not in games() or not games()[game].technique_asks:
        raise Http404
    return game


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    character = chosen_character(request)
    return _builder(request, chosen_game(request, character), character, None)


@player_required
def edit(request: PlayerRequest, pk: int) -> HttpResponse:
    technique, character = editable_technique(request.user, pk)
    return _builder(request, technique.game, character or chosen_character(request), technique)


@player_required
@require_POST
def numbers(request: PlayerRequest) -> HttpResponse:
    """The builder's live part: the numbers, and which choices they leave open."""
    character = chosen_character(request)
    game = chosen_game(request, character)
    context = _live(game, build_form(game, request.POST))
    panels = _panels(request, context["text"], character)
    return render(request, f"{PAGE}#live", context | {"panels": panels, "oob": True})


def _builder(
    request: PlayerRequest, game: str, character: Character | None, technique: Technique | None
) -> HttpResponse:
    if request.method != "POST":
        shown = _untouched(game, json.dumps(Text.written(technique).fields if technique else {}))
    else:
        words = WordsForm(request.POST)
        parts = build_form(game, request.POST, technique.build if technique else None)
        if words.is_valid() and parts.is_valid():
            typed = words.cleaned_data
            with refusals_on(words):
                text = text_of(game, typed["name"], typed["description"], parts.cleaned_data)
                return _save(request, text, typed["note"], character, technique)
        shown = _shown(game, words, parts)
    context = {
        "game": game,
        "games": {} if character or technique else buildable_games(request),
        "character": character,
        "technique": technique,
        "asks_gm": character and slots.needs_approval(character),
        "panels": _panels(request, shown["text"], character),
    }
    return render(request, PAGE, context | shown)


def _save(
    request: PlayerRequest, text: Text, note: str, character: Character | None, technique: Technique | None
) -> HttpResponse:
    if character and "draft" not in request.POST:
        saved = custom_techniques.submit(
            character=character, by=request.user, text=text, technique=technique, note=note
        )
        asked = saved.submitted_id != saved.approved_id and slots.needs_approval(character)
        messages.success(request, f"{saved} is {'waiting for a GM' if asked else 'ready'}.")
        return redirect(f"{character.get_absolute_url()}#techniques")
    messages.success(request, f"Saved {drafts.save(by=request.user, text=text, draft=technique)} as a draft.")
    return redirect("technique-drafts")


@lru_cache(maxsize=256)
def _untouched(game: str, written: str) -> dict[str, Any]:
    """The forms before anything is typed, which depend on nothing but the technique's text."""
    initial = json.loads(written)
    return _shown(game, WordsForm(initial=initial), build_form(game, None, initial.get("build")))


def _shown(game: str, words: WordsForm, parts: AskForm) -> dict[str, Any]:
    live = _live(game, parts)
    return {
        "text": live["text"],
        "inputs": render_to_string(f"{PAGE}#inputs", live | {"words": words}),
        "figures": render_to_string(f"{PAGE}#figures", live),
        "note": words["note"].as_field_group(),
    }


@lru_cache(maxsize=512)
def _radios(id: str, name: str, parts: tuple[Part, ...]) -> SafeString:
    return render_to_string(f"{PAGE}#parts", {"id": id, "name": name, "parts": parts})


def _asked(game: str, form: AskForm, build: dict[str, Any] | None) -> list[tuple[Any, ...]]:
    asked = questions(game, form, build)
    return [(field, parts, _radios(field.auto_id, field.html_name, tuple(parts))) for field, parts in asked]


def _live(game: str, form: AskForm) -> dict[str, Any]:
    try:
        if form.is_bound and not form.is_valid():
            name, errors = next(iter(form.errors.items()))
            raise Denied(f"{form[name].label}: {errors[0]}")
        text = text_of(game, "This technique", "", form.cleaned_data if form.is_bound else form.initial)
    except Denied as denied:
        return {"text": None, "questions": _asked(game, form, None), "fault": denied.reason}
    return {
        "text": text,
        "questions": _asked(game, form, text.build),
        "stats": text.stats,
        "summary": text.summary,
    }


def _panels(request: PlayerRequest, text: Text | None, character: Character | None) -> list[SafeString]:
    return technique_panels.rendered(request, text, character) if text else []


@player_required
@require_safe
def my_drafts(request: PlayerRequest) -> HttpResponse:
    page = paged(request, drafts.drafts_of(request.user).select_related("submitted").order_by("-pk"), 12)
    own = Q(owner=request.user) | Q(pk=getattr(chosen := chosen_character(request), "pk", None))
    context = {
        "page": page,
        "drafts": [(draft, Text.written(draft).stats) for draft in page],
        "characters": editable(request.user).filter(own).only("name").order_by("is_draft", "name"),
        "chosen": chosen,
    }
    return render(request, "sheets/techniques/drafts.html", context)


@player_required
@require_POST
def submit_drafts(request: PlayerRequest) -> HttpResponse:
    character = chosen_character(request)
    ids = [whole(pk) for pk in request.POST.getlist("draft")]
    if not (character and ids):
        messages.error(request, "Tick the drafts to submit, and choose a character.")
        return redirect("technique-drafts")
    sent, refusals = custom_techniques.submit_drafts(character=character, by=request.user, ids=ids)
    for refusal in refusals:
        messages.warning(request, refusal)
    if sent:
        verb = "Sent to the GMs" if slots.needs_approval(character) else "Learned"
        messages.success(request, f"{verb}: {', '.join(sent)}.")
    return redirect(character)


@player_required
@require_POST
def delete_draft(request: PlayerRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(drafts.drafts_of(request.user), pk=pk)
    drafts.delete(draft=draft, by=request.user)
    messages.success(request, f"Deleted {draft}.")
    return redirect("technique-drafts")
