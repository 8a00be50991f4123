"""Counts a finished fight towards its characters' records and Elo ratings, and takes it back."""

from django.db import connection
from django.db.models import QuerySet

from battles.models import Fight
from battles.models.watching import Result, Standing
from battles.scene import Scene
from dragonworld.server.queries import among, compiled, prepared
from sheets.models import Life

MOST_AT_STAKE = 32
POINTS = {Result.Verdict.WIN: 1.0, Result.Verdict.DRAW: 0.5, Result.Verdict.LOSS: 0.0}
ADD = """
    UPDATE battles_standing AS standing SET
        rating = rating + %(sign)s * change,
        wins = wins + %(sign)s * (verdict = 'wins')::int,
        losses = losses + %(sign)s * (verdict = 'losses')::int,
        draws = draws + %(sign)s * (verdict = 'draws')::int
    FROM battles_result WHERE fight_id = %(fight)s AND standing_id = standing.id
"""


@compiled
def _held(character_ids: list[int], kind: str) -> QuerySet[Standing]:
    found = Standing.objects.filter(character__in=among(character_ids), kind=kind)
    return found.order_by("pk").select_for_update()


def count(scene: Scene) -> None:
    """Practice counts for nothing, and nor does beating a character of one's own."""
    fight = scene.fight
    if fight.kind == Fight.Kind.PRACTICE:
        return
    seats = [seat for seat in scene.seats.values() if seat.character_id]
    rivals = {
        seat: found
        for seat in seats
        if (found := [other for other in seats if other.side != seat.side and other.user_id != seat.user_id])
    }
    ids = sorted(seat.character_id for seat in rivals if seat.character_id)
    Standing.objects.bulk_create(
        [Standing(character_id=id, game=fight.game, kind=fight.kind) for id in ids], ignore_conflicts=True
    )
    held = _held(ids, str(fight.kind))
    standings: dict[int | None, Standing] = {standing.character_id: standing for standing in held}
    results = []
    for seat, opponents in rivals.items():
        standing, verdict = standings[seat.character_id], verdict_of(seat.side, fight.winner)
        # Two losers of a free-for-all have settled nothing between them.
        met = [other for other in opponents if fight.winner in ("", seat.side, other.side)]
        surprise = sum(POINTS[verdict] - chance(standing, standings[other.character_id]) for other in met)
        change = round(MOST_AT_STAKE * surprise / len(opponents))
        results.append(Result(fight=fight, standing=standing, verdict=verdict, change=change))
    Result.objects.bulk_create(results)
    _add(fight, 1)


def uncount(fight: Fight) -> None:
    """Later fights keep the changes that they made."""
    results = Result.objects.filter(fight=fight)
    held = Standing.objects.filter(pk__in=results.values("standing")).order_by("pk").select_for_update()
    ids = list(held.values_list("pk", flat=True))
    _add(fight, -1)
    results.delete()
    Standing.objects.filter(pk__in=ids, wins=0, losses=0, draws=0).delete()


def drop_the_deleted() -> None:
    Standing.objects.filter(character__life=Life.DELETED).delete()


def verdict_of(side: str, winner: str) -> Result.Verdict:
    return (
        Result.Verdict.DRAW if not winner else Result.Verdict.WIN if side == winner else Result.Verdict.LOSS
    )


def chance(standing: Standing, against: Standing) -> float:
    return 1 / (1 + 10 ** ((against.rating - standing.rating) / 400))


def _add(fight: Fight, sign: int) -> None:
    """Put a fight's results on their locked standings, or take them off."""
    with prepared(), connection.cursor() as cursor:
        cursor.execute(ADD, {"fight": fight.pk, "sign": sign})
