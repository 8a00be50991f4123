"""Reads the ladder, and a character's record."""

from typing import Any

from django.db.models import Count, Q, QuerySet

from battles.models import Fight
from battles.models.watching import Result, Standing
from dragonworld.server.queries import compiled

KINDS = {Fight.Kind.REAL.value: "Challenges", Fight.Kind.SPAR.value: "Spars"}  # each has its own ladder


def ladder(game: str, kind: str) -> QuerySet[Standing]:
    """Best first. Of two with one rating, the one who came earlier is higher."""
    return Standing.objects.filter(game=game, kind=kind).order_by("-rating", "pk")


def record(character_id: int) -> QuerySet[Standing]:
    return Standing.objects.filter(character_id=character_id).order_by("kind")


@compiled
def count_above(game: str, kind: str, rating: int, id: int) -> QuerySet[Standing, Any]:
    above = ladder(game, kind).filter(Q(rating__gt=rating) | Q(pk__lt=id), rating__gte=rating)
    return above.order_by().values("kind").annotate(count=Count("*")).values_list("count", flat=True)


def place(standing: Standing) -> int:
    return 1 + sum(count_above(standing.game, standing.kind, standing.rating, standing.pk))


def results(standings: list[Standing]) -> QuerySet[Result]:
    """Newest first."""
    return Result.objects.filter(standing__in=standings).order_by("-pk")
