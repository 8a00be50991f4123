from typing import Literal

from django.db.models import F
from django.http import HttpRequest
from msgspec import Struct

from battles.models import watching
from battles.watching import standings
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.api.world import game_named
from dragonworld.world.rest import Page, Paging, Section, page_of, shown

api = Section("Ladder", "Ratings and win-loss records. They are public, as fights are.")
FIGURES = ("character_id", "game", "kind", "rating", "wins", "losses", "draws")


class Standing(Struct):
    character_id: int
    name: str
    game: str
    kind: str
    rating: int
    wins: int
    losses: int
    draws: int
    place: int = 0


class RatedFight(Struct):
    fight_id: int
    title: str
    verdict: watching.Result.Verdict
    change: int


class LadderFilter(Paging):
    game: str = DEFAULT_GAME
    kind: Literal["real", "spar"] = "real"


@api.get("ladder/")
def list_standings(request: HttpRequest, query: LadderFilter) -> Page[Standing]:
    """A ladder, best first."""
    rungs = standings.ladder(game_named(query.game).key, query.kind)
    page = page_of(request, query, rungs.values(*FIGURES, name=F("character__name")), Standing)
    for place, standing in enumerate(page.results, (query.page - 1) * query.size + 1):
        standing.place = place
    return page


@api.get("ladder/<int:character_id>/")
def get_record(request: HttpRequest, character_id: int) -> list[Standing]:
    """A character's standing in each kind of fight that they have finished."""
    rows = list(standings.record(character_id).annotate(name=F("character__name")))
    found = shown(list[Standing], rows)
    for standing, row in zip(found, rows, strict=True):
        standing.place = standings.place(row)
    return found


@api.get("ladder/<int:character_id>/results/")
def list_results(request: HttpRequest, character_id: int, query: Paging) -> Page[RatedFight]:
    """What each fight did to their rating, newest first."""
    results = standings.results(list(standings.record(character_id)))
    return page_of(
        request, query, results.values("fight_id", "verdict", "change", title=F("fight__title")), RatedFight
    )
