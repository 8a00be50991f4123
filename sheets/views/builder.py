"""Building and editing custom techniques, and a player's drafts."""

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
from dragonworld.world.services import worlds
from sheets import technique_panels
from sheets.forms.builder import Part, WordsForm, build_form, questions
from sheets.models import Character
from sheets.repertoire import editable, editable_technique
from sheets.services import custom_techniques, slots
from techniques.models import Technique
from techniques.services import drafts
from techniques.texts import Text, text_of


def chosen_character(request: PlayerRequest) -> Character | None:
    """The character that the address or the form names."""
    if not (pk := request.GET.get("character") or request.POST.get("character")):
        return None
    return get_object_or_404(editable(request.user), pk=pk if pk.isdecimal() and len(pk) < 19 else 0)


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
    context = _live(request, game, build_form(game, request.POST), character)
    return render(request, "sheets/techniques/builder.html#live", context | {"oob": True})


def _builder(
    request: PlayerRequest, game: str, character: Character | None, technique: Technique | None
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    words = WordsForm(data, initial=Text.written(technique).fields if technique else None)
    parts = build_form(game, data, technique.build if technique else None)
    if words.is_valid() and parts.is_valid():
        typed = words.cleaned_data
        with refusals_on(words):
            text = text_of(game, typed["name"], typed["description"], parts.cleaned_data)
            if character and "draft" not in request.POST:
                saved = custom_techniques.submit(
                    character=character, by=request.user, text=text, technique=technique, note=typed["note"]
                )
                asked = saved.submitted_id != saved.approved_id and slots.needs_approval(character)
                messages.success(request, f"{saved} is {'waiting for a GM' if asked else 'ready'}.")
                return redirect(f"{character.get_absolute_url()}#techniques")
            messages.success(
                request, f"Saved {drafts.save(by=request.user, text=text, draft=technique)} as a draft."
            )
            return redirect("technique-drafts")
    context = {
        "words": words,
        "game": game,
        "games": {} if character or technique else buildable_games(request),
        "character": character,
        "technique": technique,
        "asks_gm": character and slots.needs_approval(character),
    }
    return render(request, "sheets/techniques/builder.html", context | _live(request, game, parts, character))


@lru_cache(maxsize=512)
def _radios(id: str, name: str, parts: tuple[Part, ...]) -> SafeString:
    return render_to_string("sheets/techniques/builder.html#parts", {"id": id, "name": name, "parts": parts})


def _asked(game: str, form: AskForm, build: dict[str, Any] | None) -> list[tuple[Any, ...]]:
    asked = questions(game, form, build)
    return [(field, parts, _radios(field.auto_id, field.html_name, tuple(parts))) for field, parts in asked]


def _live(request: PlayerRequest, game: str, form: AskForm, character: Character | None) -> dict[str, Any]:
    try:
        if form.is_bound and not form.is_valid():
            name, errors = next(iter(form.errors.items()))
            raise Denied(f"{form[name].label}: {errors[0]}")
        text = text_of(game, "This technique", "", form.cleaned_data if form.is_bound else form.initial)
    except Denied as denied:
        return {"questions": _asked(game, form, None), "fault": denied.reason}
    return {
        "questions": _asked(game, form, text.build),
        "stats": text.stats,
        "summary": text.summary,
        "panels": technique_panels.rendered(request, text, character),
    }


@player_required
@require_safe
def my_drafts(request: PlayerRequest) -> HttpResponse:
    page = paged(request, drafts.drafts_of(request.user).select_related("submitted").order_by("-pk"))
    own = Q(owner=request.user) | Q(pk=getattr(chosen := chosen_character(request), "pk", None))
    context = {
        "page": page,
        "drafts": [(draft, Text.written(draft).stats) for draft in page],
        "characters": editable(request.user).filter(own).order_by("is_draft", "name"),
        "chosen": chosen,
    }
    return render(request, "sheets/techniques/drafts.html", context)


@player_required
@require_POST
def submit_drafts(request: PlayerRequest) -> HttpResponse:
    character = chosen_character(request)
    ids = [pk for pk in request.POST.getlist("draft") if pk.isdecimal() and len(pk) < 19]
    if not (character and ids):
        messages.error(request, "Tick the drafts to submit, and choose a character.")
        return redirect("technique-drafts")
    sent = []
    for draft in drafts.drafts_of(request.user).filter(pk__in=ids):
        try:
            custom_techniques.submit(
                character=character, by=request.user, text=Text.written(draft), technique=draft
            )
            sent.append(draft.name)
        except Denied as denied:
            messages.warning(request, f"{draft} stays a draft. {denied.reason}")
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
