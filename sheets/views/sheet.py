"""A character's sheet, and the clicks that change it in place."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from dragonworld.rules.games import games
from dragonworld.world import hooks
from dragonworld.world.context import frame_of
from dragonworld.world.errors import Denied
from dragonworld.world.roles import PlayerRequest, is_gm, player_required
from sheets import access, display, lookups
from sheets.entrants import load_builds
from sheets.hooks import SHEET_PANELS
from sheets.models import Character, Portrait
from sheets.services import characters, editing, ranks
from sheets.skills import has_skills


def _context(request: HttpRequest, character: Character) -> dict[str, Any]:
    """What a click on a rank does not redraw is left lazy."""
    load_builds([character])
    world, mine = frame_of(request).world, access.may_play(request.user, character)
    acts = mine and not character.is_gone and character.fight_id is None
    unapproved = not (character.approved or character.is_draft or character.is_gone)
    return {
        "character": character,
        "game": games()[character.game],
        "names_game": world.games != [character.game],
        "mine": mine,
        "gm": is_gm(request.user),
        "acts": acts,
        "unapproved": unapproved,
        "asked": SimpleLazyObject(lambda: mine and editing.has_asked_for_approval(character)),
        "may_delete": mine and characters.may_delete(character),
        "panels": hooks.rendered((panel for panel in SHEET_PANELS if not panel.aside), request, character),
        "asides": partial(
            hooks.rendered, (panel for panel in SHEET_PANELS if panel.aside), request, character
        ),
        "build": display.build(character, world, acts=acts) if has_skills(character) else None,
        "typed": None if has_skills(character) else display.typed_sheet(character, world),
    }


@require_safe
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "sheets/sheet.html", _context(request, lookups.readable(request, pk)))


def refreshed(request: PlayerRequest, pk: int, part: str = "body") -> HttpResponse:
    """The answer to a click on the sheet: a part of it for htmx, or the way back to it."""
    if not request.htmx:
        return redirect("character", pk)
    return render(request, f"sheets/sheet.html#{part}", _context(request, lookups.readable(request, pk)))


@require_POST
@player_required
def set_rank(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    skill, _, rank = request.POST.get("rank", "").partition(":")
    if not (len(rank) == 1 and rank.isdecimal()):
        raise Denied("Choose a skill and a rank.")
    ranks.set_rank(character=character, by=request.user, skill=skill, rank=int(rank))
    return refreshed(request, pk, "ranked")


@require_POST
@player_required
def share(request: PlayerRequest, pk: int) -> HttpResponse:
    shared = request.POST.get("shared") == "yes"
    characters.share(character=lookups.readable(request, pk), by=request.user, shared=shared)
    messages.success(request, "Anyone can read this sheet now." if shared else "This sheet is private again.")
    return redirect("character", pk)


@require_POST
@player_required
def ask_for_approval(request: PlayerRequest, pk: int) -> HttpResponse:
    editing.ask_for_approval(character=lookups.readable(request, pk), by=request.user)
    return refreshed(request, pk)


@require_safe
@cache_control(public=True, max_age=365 * 86_400, immutable=True)
def portrait(request: HttpRequest, key: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Portrait, key=key).image), content_type="image/webp")
