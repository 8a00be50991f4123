"""Fetching the rows that hang off characters, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import QuerySet

from dragonworld.server.queries import among, compiled
from sheets.models import Character, Holding, RankPurchase, TechniqueSlot, Wound


def _belonging_to(rows: QuerySet[Any]) -> Callable[[list[int]], list[Any]]:
    return compiled(lambda ids: rows.filter(character__in=among(ids)))


PARTS = {
    "slots": _belonging_to(
        TechniqueSlot.objects.select_related("technique__approved", "technique__submitted")
    ),
    "rank_purchases": _belonging_to(RankPurchase.objects.all()),
    "wounds": _belonging_to(Wound.objects.all()),
    "holdings": _belonging_to(Holding.objects.select_related("gear")),
}


def load(characters: Sequence[Character], *parts: str) -> None:
    """As `prefetch_related_objects`, which would spend most of a sheet's time in building its SQL."""
    # A new dictionary each, since a copy of a character shares the original's.
    fetched = [dict(vars(character).get("_prefetched_objects_cache", ())) for character in characters]
    for character, cache in zip(characters, fetched, strict=True):
        vars(character)["_prefetched_objects_cache"] = cache
    for part in parts:
        lacking = [
            (each, cache) for each, cache in zip(characters, fetched, strict=True) if part not in cache
        ]
        found = defaultdict(list)
        for row in PARTS[part]([character.pk for character, _ in lacking]) if lacking else ():
            found[row.character_id].append(row)
        for character, cache in lacking:
            cache[part] = rows = getattr(character, part).all()
            rows._result_cache, rows._prefetch_done = found[character.pk], True
            for row in rows:
                row._state.fields_cache["character"] = character


def add_to(character: Character, part: str, row: Any) -> None:
    """Count a row among those of a loaded part, saved or not."""
    getattr(character, part).all()._result_cache.append(row)
