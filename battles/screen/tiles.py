"""Fights in a list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from markupsafe import Markup

from battles.actors import Seat, awaited
from battles.models import Fight, Participant
from battles.screen.board import look_of
from battles.screen.jinja import macros
from battles.services.endings import result_of
from dragonworld.server.queries import among, compiled

TILE = ("pk", "title", "kind", "status", "winner", "waiting_for", "finished_at")
SEAT = ("entrant", "name", "side", "user", "character", "is_npc", "bot", "character__portrait")


@compiled
def seats_in(fight_ids: list[int]) -> QuerySet[Participant, tuple[Any, ...]]:
    return Participant.objects.filter(fight__in=among(fight_ids), status="in").values_list("fight", *SEAT)


def tiles_html(*lists: Sequence[Mapping[str, Any]]) -> list[Markup]:
    """Each list holds fights as `values(*TILE)` gives them. Their fighters come in one query."""
    ids = [fight["pk"] for fights in lists for fight in fights]
    seats: dict[int, list[Seat]] = defaultdict(list)
    for fight_id, *seat in seats_in(ids):
        seats[fight_id].append(Seat(*seat))
    return [Markup("".join(tile_html(fight, seats[fight["pk"]]) for fight in fights)) for fights in lists]


def tile_html(fight: Mapping[str, Any], seats: list[Seat]) -> str:
    teams = defaultdict(list)
    for seat in seats:
        teams[seat.side].append(look_of(seat))
    if fight["status"] == Fight.Status.LIVE:
        news = f"Waiting for {awaited(fight['waiting_for'], seats)}"
    else:
        news = result_of(fight["winner"], seats)
    return str(macros("tiles").tile(fight, Fight.Kind(fight["kind"]).label, list(teams.values()), news))
