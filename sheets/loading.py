"""Fetching the rows that hang off characters, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Model, QuerySet

from dragonworld.server.queries import among, compiled
from dragonworld.world.models import Location, User
from sheets.models import Activity, Character, Holding, RankPurchase, TechniqueSlot, Wound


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
PART_OF: dict[type[Model], str] = {
    TechniqueSlot: "slots",
    RankPurchase: "rank_purchases",
    Wound: "wounds",
    Holding: "holdings",
}
_activities = _belonging_to(Activity.objects.all())
POINTED_AT: dict[str, Callable[[list[int]], list[Any]]] = {
    "location": compiled(lambda ids: Location.objects.filter(pk__in=among(ids)).order_by()),
    "owner": compiled(lambda ids: User.objects.filter(pk__in=among(ids)).order_by()),
}


def _loaded(character: Character) -> dict[str, Any]:
    loaded: dict[str, Any] = vars(character).get("_prefetched_objects_cache", {})
    return loaded


def _fill(character: Character, part: str, found: list[Any]) -> None:
    # What `character.<part>.all()` would build, in half the time.
    relation = getattr(Character, part).field
    rows: Any = QuerySet(relation.model)
    rows._deferred_filter = False, (), {"character": character.pk}
    rows._known_related_objects = {relation: {character.pk: character}}
    rows._result_cache, rows._prefetch_done = found, True
    for row in found:
        row._state.fields_cache["character"] = character
    # A new dictionary, since a copy of a character shares the original's.
    vars(character)["_prefetched_objects_cache"] = _loaded(character) | {part: rows}


def load(characters: Sequence[Character], *parts: str) -> None:
    """As `prefetch_related_objects`, which would spend most of a sheet's time in building its SQL."""
    for part in parts:
        lacking = [c for c in characters if part not in _loaded(c) and part not in c._state.fields_cache]
        if lacking:
            (_load_rows if part in PARTS else _load_one)(lacking, part)


def _load_rows(characters: Sequence[Character], part: str) -> None:
    found = defaultdict(list)
    for row in PARTS[part]([character.pk for character in characters]):
        found[row.character_id].append(row)
    for character in characters:
        _fill(character, part, found[character.pk])


def _load_one(characters: Sequence[Character], part: str) -> None:
    if part == "activity":
        ids = [character.pk for character in characters]
        found = {activity.character_id: activity for activity in _activities(ids)}
    else:
        ids = [getattr(character, f"{part}_id") for character in characters]
        found = {row.pk: row for row in POINTED_AT[part]([pk for pk in ids if pk])} if any(ids) else {}
    for character, pk in zip(characters, ids, strict=True):
        if pk in found:
            setattr(character, part, found[pk])
        else:
            character._state.fields_cache[part] = None


def load_nothing(character: Character) -> None:
    """Someone who has just been made has no rows to fetch."""
    for part in PARTS:
        _fill(character, part, [])


def unload(character: Character) -> Character:
    """For a caller who may keep the character while its rows change."""
    vars(character).pop("_prefetched_objects_cache", None)
    return character


def rows_of(character: Character, part: str) -> list[Any]:
    """The very list that `character.<part>.all()` gives from now on."""
    load([character], part)
    rows: list[Any] = _loaded(character)[part]._result_cache
    return rows


def activity_of(character: Character) -> Activity | None:
    load([character], "activity")
    return getattr(character, "activity", None)
