"""The ladder, and a character's record."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.actors import Seat
from battles.screen.board import look_of
from battles.screen.jinja import macros
from battles.watching import standings
from dragonworld.rules.games import games
from dragonworld.server.queries import compiled
from dragonworld.world.context import frame_of
from dragonworld.world.paging import paged
from dragonworld.world.services import worlds
from sheets import access
from sheets.models import Character

PER_PAGE = 25
RUNG = ("character__name", "character__portrait", "character", "character__is_npc")
FIGURES = ("rating", "wins", "losses", "draws")

record_of = compiled(standings.record)


@compiled
def fighter(pk: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=pk).only("name", "portrait", "owner", "shared")


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    offered = worlds.offered_games(frame_of(request).world)
    game = asked if (asked := request.GET.get("game", "")) in games() else next(iter(offered or games()))
    kind = request.GET.get("kind", "")
    # Until the first Challenge is fought, spars are all that there is to show.
    for shown in [kind] if kind in standings.KINDS else standings.KINDS:
        page = paged(request, standings.ladder(game, shown).values_list(*RUNG, *FIGURES), PER_PAGE)
        if page.rows or (page.number > 1 and standings.ladder(game, shown).exists()):
            break
    rows = [
        (look_of(Seat("", name, "", None, id, npc, "", portrait)), id, npc, *figures)
        for name, portrait, id, npc, *figures in page
    ]
    context = {
        "games": offered,
        "game": game,
        "kinds": standings.KINDS,
        "kind": shown,
        "page": page,
        "rungs": macros("watching").rungs(rows, (page.number - 1) * PER_PAGE + 1),
    }
    return render(request, "battles/watching/ladder.html", context)


@require_safe
def record(request: HttpRequest, pk: int) -> HttpResponse:
    """Public, as fights are. It shows nothing of the sheet, and only of someone who has fought."""
    if not (held := record_of(pk)):
        raise Http404
    [character] = fighter(pk)
    kinds = {standing.pk: standings.KINDS[standing.kind] for standing in held}
    results = standings.results(held).values_list("fight", "fight__title", "standing", "verdict", "change")
    page = paged(request, results, 15)
    context = {
        "character": character,
        "readable": access.may_read(request.user, character),
        "standings": [(standing, kinds[standing.pk], standings.place(standing)) for standing in held],
        "page": page,
        "results": macros("watching").results(page, kinds),
    }
    return render(request, "battles/watching/record.html", context)


def sheet_panel(request: HttpRequest, character: Character) -> dict[str, Any] | None:
    rows = [(standings.KINDS[standing.kind], standing) for standing in record_of(character.pk)]
    return {"character": character, "rows": rows} if rows else None
