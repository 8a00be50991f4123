"""Reads the ladder, and a character's record."""

from django.db.models import Q, QuerySet

from battles.models import Fight
from battles.models.watching import Result, Standing
from sheets.models import Life

KINDS = {Fight.Kind.REAL.value: "Challenges", Fight.Kind.SPAR.value: "Spars"}  # each has its own ladder


def ladder(game: str, kind: str) -> QuerySet[Standing]:
    """Best first. Of two with one rating, the one who came earlier is higher."""
    standings = Standing.objects.filter(game=game, kind=kind).exclude(character__life=Life.DELETED)
    return standings.order_by("-rating", "pk")


def record(character_id: int) -> QuerySet[Standing]:
    return Standing.objects.filter(character_id=character_id).order_by("kind")


def place(standing: Standing) -> int:
    above = ladder(standing.game, standing.kind).filter(rating__gte=standing.rating)
    return 1 + above.filter(Q(rating__gt=standing.rating) | Q(pk__lt=standing.pk)).count()


def results(standings: list[Standing]) -> QuerySet[Result]:
    """Newest first."""
    return Result.objects.filter(standing__in=standings).order_by("-pk")
