"""Making, editing, copying and deleting characters."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from dragonworld.rules.games import games
from dragonworld.world.context import frame_of
from dragonworld.world.forms.asks import AskForm, form_for
from dragonworld.world.numbers import short
from dragonworld.world.roles import PlayerRequest, gm_required, player_required, require_gm
from dragonworld.world.services import worlds
from sheets import display, lookups
from sheets.forms.characters import NpcsForm, ProfileForm
from sheets.models import Character
from sheets.services import characters, copies, editing, portraits
from sheets.skills import has_skills
from sheets.views import handling


def _answers_form(character: Character, data: QueryDict | None) -> AskForm:
    asks = () if has_skills(character) else games()[character.game].sheet_asks
    return form_for(asks)(data, initial=character.answers, prefix="sheet")


def _editor(
    request: PlayerRequest, character: Character, form: ProfileForm, answers: AskForm
) -> HttpResponse:
    context = {
        "character": character,
        "form": form,
        "answers": answers,
        "game": games()[character.game],
        "games": worlds.offered_games(frame_of(request).world),
    }
    if answers.fields:
        context["derived"] = _derived(request, character, answers)
    return render(request, "sheets/edit.html", context)


def _derived(request: PlayerRequest, character: Character, form: AskForm) -> dict[str, Any]:
    if form.is_bound and not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        return {"fault": f"{form[name].label}: {errors[0]}"}
    answers = form.cleaned_data if form.is_bound else character.answers
    return display.derived_values(character.game, answers, frame_of(request).world)


@player_required
def create(request: PlayerRequest) -> HttpResponse:
    world, role = frame_of(request).world, request.GET.get("as")
    offered = worlds.offered_games(world)
    game = request.GET.get("game") or next(iter(offered))
    if game not in offered:
        raise Http404
    if role == "npc":
        require_gm(request.user)
    blank = Character(game=game, is_npc=role == "npc", is_draft=role == "draft")
    form = ProfileForm(*handling.posted(request), character=blank, world=world)
    answers = _answers_form(blank, request.POST or None)
    if form.is_bound:
        characters.count_creation(request.user)
    handling.count_upload(request)

    def act() -> Character:
        upload = form.cleaned_data.pop("portrait")
        character = characters.create(
            by=request.user,
            game=game,
            answers=answers.cleaned_data,
            draft=blank.is_draft,
            npc=blank.is_npc,
            **form.cleaned_data,
        )
        if upload:
            portraits.set_portrait(character=character, by=request.user, upload=upload)
        if (asked := form.cleaned_data.get("power_level")) not in (None, character.power_level):
            wish, now = short(asked), short(character.power_level)
            messages.info(
                request, f"A GM has been asked for a Power Level of {wish}. Until then it is {now}."
            )
        return character

    done = handling.attempt(request, act, form, answers, otherwise="npcs" if blank.is_npc else "characters")
    return done or _editor(request, blank, form, answers)


@player_required
def edit(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.playable(request, pk)
    form = ProfileForm(*handling.posted(request), character=character, world=frame_of(request).world)
    answers = _answers_form(character, request.POST or None)
    handling.count_upload(request)

    def act() -> Character:
        changes: dict[str, Any] = form.cleaned_data | {"answers": answers.cleaned_data}
        asked = editing.edit(character=character, by=request.user, changes=changes)
        if changes["portrait"] or changes.get("remove_portrait"):
            portraits.set_portrait(character=character, by=request.user, upload=changes["portrait"])
        messages.success(
            request, "Saved. The changes that need a GM are in the queue." if asked else "Saved."
        )
        return character

    return handling.attempt(request, act, form, answers, otherwise=character) or _editor(
        request, character, form, answers
    )


@require_safe
@player_required
def preview(request: PlayerRequest, game: str) -> HttpResponse:
    """The derived values of a sheet as it is being typed."""
    if game not in games() or has_skills(blank := Character(game=game)):
        raise Http404
    return render(
        request,
        "sheets/derived.html",
        {"derived": _derived(request, blank, _answers_form(blank, request.GET))},
    )


@require_POST
@player_required
def duplicate(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    return handling.copy_once(request, lambda: copies.duplicate(character=character, by=request.user))


@gm_required
def make_npcs(request: PlayerRequest, pk: int) -> HttpResponse:
    template = lookups.readable(request, pk)
    form = NpcsForm(*handling.posted(request), template=template)

    def act() -> str | Character:
        made = copies.make_npcs(template=template, by=request.user, **form.cleaned_data)
        messages.success(request, f"Made {', '.join(map(str, made))}.")
        return made[0] if len(made) == 1 else "npcs"

    words = {"title": "Make NPCs", "lead": "Each is a fresh copy of this build.", "button": "Make them"}
    return handling.attempt(request, act, form, otherwise="npcs") or render(
        request, "sheets/form.html", {"character": template, "form": form, **words}
    )


@require_POST
@player_required
def delete(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    characters.delete(character=character, by=request.user)
    messages.success(request, f"{character} is deleted.")
    return redirect("npcs" if character.is_npc else "characters")
