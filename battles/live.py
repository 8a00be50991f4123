"""What the stream sends to spectators."""

from collections.abc import Callable

from battles import history, store
from battles.actors import VISITOR
from battles.models import Fight
from battles.scene import Line, Scene
from battles.screen.stage import news_html, stage_html

NUDGE = "<!-- -->"


def told(
    fight_id: int, after: int, tell: Callable[[Scene, Line], str], nudge: str
) -> list[tuple[int, str]] | None:
    """What a spectator is sent of each entry after `after`, or None if there is no such fight.

    A practice fight is private, so its stream says no more than that there is something to fetch.
    """
    try:
        scene = store.load(fight_id, VISITOR)
    except Fight.DoesNotExist:
        last = Fight.objects.filter(pk=fight_id).values_list("number", flat=True).first()
        return None if last is None else [(number, nudge) for number in range(after + 1, last + 1)]
    return [(line.number, tell(scene, line)) for line in history.lines(scene.fight, after=after)]


def html(scene: Scene, line: Line) -> str:
    """Only the newest entry brings the cards, as it replaces them."""
    return str((stage_html if line.number == scene.fight.number else news_html)(scene, [line]))


def updates(fight_id: int, after: int) -> list[tuple[int, str]] | None:
    return told(fight_id, after, html, NUDGE)
