"""Lists of characters."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dragonworld.rules.games import games
from dragonworld.server.queries import compiled
from dragonworld.world.context import frame_of
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, gm_required, is_gm, player_required
from dragonworld.world.sent import words_in
from sheets import access
from sheets.forms.fields import suggestion
from sheets.models import GONE, Character

PAGE = 24
ON_HOME = 6
SUGGESTIONS = 10


def cards(request: HttpRequest, characters: list[Character]) -> list[tuple[Character, str]]:
    """Each with the name of their game, unless the world plays just that one."""
    offered = frame_of(request).world.games
    return [(each, "" if offered == [each.game] else games()[each.game].name) for each in characters]


def _listing(request: HttpRequest, tab: str, found: QuerySet[Character]) -> HttpResponse:
    found = access.matching(found, search := words_in(request.GET))
    page = paged(request, found.select_related("owner").defer("story", "answers", "evolved"), PAGE)
    context = {"tab": tab, "page": page, "cards": cards(request, page.rows), "search": search}
    return render(request, "sheets/roster.html", context | {"gm": is_gm(request.user)})


@require_safe
def characters(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and "all" not in request.GET:
        mine = access.existing().filter(owner=request.user).alias(gone=Q(life__in=GONE))
        return _listing(request, "mine", mine.order_by("gone", "is_draft", "name", "pk"))
    return _listing(request, "all", access.readable(request.user).order_by("name", "pk"))


@require_safe
@gm_required
def npcs(request: PlayerRequest) -> HttpResponse:
    return _listing(
        request, "npcs", access.existing().filter(is_npc=True).order_by("-is_template", "name", "pk")
    )


@require_safe
@player_required
def names(request: PlayerRequest) -> HttpResponse:
    """Suggestions for a `CharacterField`. Who is in the world is no secret, though their sheets may be."""
    typed = request.GET.get(request.headers.get("HX-Trigger-Name", "q"), "").replace("\0", "").strip()[:100]
    found = access.in_the_world().filter(name__icontains=typed).select_related("owner").order_by("name", "pk")
    context = {"suggestions": map(suggestion, found[:SUGGESTIONS])}
    return render(request, "sheets/widgets/suggesting.html#suggestions", context)


@compiled
def _on_home(user_id: int | None) -> QuerySet[Character]:
    return access.in_the_world().filter(owner=user_id).order_by("name", "pk")[:ON_HOME]


def home_panel(request: HttpRequest) -> dict[str, Any] | None:
    own = _on_home(request.user.pk)
    return {"cards": cards(request, own)} if own or is_gm(request.user) else None


def first_character_panel(request: HttpRequest) -> dict[str, Any] | None:
    return None if is_gm(request.user) or _on_home(request.user.pk) else {}
