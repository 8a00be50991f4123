"""What the stream sends to spectators."""

from battles import history, store
from battles.actors import VISITOR
from battles.models import Fight
from battles.screen.stage import news_html, stage_html

NUDGE = "<!-- -->"


def updates(fight_id: int, after: int) -> list[tuple[int, str]] | None:
    """The public HTML of each entry after `after`. Only the last brings the cards, as it replaces them.

    A practice fight is private, so its stream says no more than that its page has something to fetch.
    """
    try:
        scene = store.load(fight_id, VISITOR)
    except Fight.DoesNotExist:
        last = Fight.objects.filter(pk=fight_id).values_list("number", flat=True).first()
        return None if last is None else [(number, NUDGE) for number in range(after + 1, last + 1)]
    lines = history.lines(scene.fight, after=after)
    found = [(line.number, str(news_html(scene, [line]))) for line in lines[:-1]]
    return found + [(line.number, str(stage_html(scene, [line]))) for line in lines[-1:]]
