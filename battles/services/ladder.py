"""Counts a finished fight towards its characters' records and Elo ratings, and takes it back."""

from battles.models import Fight
from battles.models.watching import FIRST_RATING, Result, Standing
from battles.scene import Scene
from dragonworld.server.rows import run
from sheets.models import Life

MOST_AT_STAKE = 32
POINTS = {Result.Verdict.WIN: 1.0, Result.Verdict.DRAW: 0.5, Result.Verdict.LOSS: 0.0}
ADD = """
    UPDATE battles_standing AS standing SET
        rating = rating {sign} change,
        wins = wins {sign} (verdict = 'wins')::int,
        losses = losses {sign} (verdict = 'losses')::int,
        draws = draws {sign} (verdict = 'draws')::int
    FROM result WHERE standing_id = standing.id
"""
# The update changes nothing, but locks a standing that is there already.
HOLD = f"""
    INSERT INTO battles_standing (character_id, game, kind, rating, wins, losses, draws)
    SELECT unnest(%s::bigint[]), %s, %s, {FIRST_RATING}, 0, 0, 0
    ON CONFLICT (character_id, kind) DO UPDATE SET game = excluded.game RETURNING character_id, id, rating
"""
COUNT = """
    WITH result AS (
        INSERT INTO battles_result (fight_id, standing_id, verdict, change)
        SELECT %s, * FROM unnest(%s::bigint[], %s::text[], %s::int[]) RETURNING *
    )
""" + ADD.format(sign="+")
UNCOUNT = "WITH result AS (DELETE FROM battles_result WHERE fight_id = %s RETURNING *)" + ADD.format(sign="-")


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
    if not rivals:
        return
    held = run(HOLD, sorted(seat.character_id or 0 for seat in rivals), fight.game, str(fight.kind))
    ids, ratings = {who: id for who, id, _ in held}, {who: rating for who, _, rating in held}
    results = []
    for seat, opponents in rivals.items():
        rating, verdict = ratings[seat.character_id], verdict_of(seat.side, fight.winner)
        # Two losers of a free-for-all have settled nothing between them.
        met = [other for other in opponents if fight.winner in ("", seat.side, other.side)]
        surprise = sum(POINTS[verdict] - chance(rating, ratings[other.character_id]) for other in met)
        results.append(
            (ids[seat.character_id], verdict.value, round(MOST_AT_STAKE * surprise / len(opponents)))
        )
    run(COUNT, fight.pk, *map(list, zip(*results, strict=True)))


def uncount(fight: Fight) -> None:
    """Later fights keep the changes that they made."""
    held = Standing.objects.filter(pk__in=fight.results.values("standing")).order_by("character_id")
    ids = list(held.select_for_update().values_list("pk", flat=True))
    run(UNCOUNT, fight.pk)
    Standing.objects.filter(pk__in=ids, wins=0, losses=0, draws=0).delete()


def drop_the_deleted() -> None:
    Standing.objects.filter(character__life=Life.DELETED).delete()


def verdict_of(side: str, winner: str) -> Result.Verdict:
    return (
        Result.Verdict.DRAW if not winner else Result.Verdict.WIN if side == winner else Result.Verdict.LOSS
    )


def chance(rating: int, against: int) -> float:
    return 1 / (1 + 10 ** ((against - rating) / 400))
