"""The log as server-sent events. The server's hub sends them, so that a spectator holds no thread."""

from django.http import Http404, HttpRequest
from msgspec import Struct

from battles import history, store
from battles.actors import VISITOR
from battles.api.shapes import Board, Entry, Fight, entry_view
from battles.models import Fight as FightRow
from dragonworld.world.rest import Body, Id, Section, shown
from dragonworld.world.rest.writing import encode

api = Section("Stream", "Following a fight as it happens.")


class Resumption(Body):
    after: Id = 0


class News(Struct):
    """One event of a fight's stream. Of several that come at once, only the last has `fight` and `board`."""

    entry: Entry | None = None
    fight: Fight | None = None
    board: Board | None = None


@api.get("fights/<int:fight_id>/stream/", media_type="text/event-stream")
def stream(request: HttpRequest, fight_id: int, query: Resumption) -> News:
    """Server-sent events: each entry of the log after `after`, then each new one.

    An event's id is its entry's number, so `Last-Event-ID` resumes. Everyone gets a spectator's view: when
    `fight.waiting_for` is yours, or at any event of a practice fight, fetch the fight for your prompt.
    """
    raise Http404  # This describes the address. The hub answers it before Django is asked.


def updates(fight_id: int, after: int) -> list[tuple[int, str]] | None:
    """What a spectator may see of each entry after `after`. Of a practice fight, that is only its number."""
    try:
        scene = store.load(fight_id, VISITOR)
    except FightRow.DoesNotExist:
        last = FightRow.objects.filter(pk=fight_id).values_list("number", flat=True).first()
        return None if last is None else [(n, encode(News()).decode()) for n in range(after + 1, last + 1)]
    found = {line.number: News(entry_view(line)) for line in history.lines(scene.fight, after=after)}
    if latest := found.get(scene.fight.number):
        latest.fight, latest.board = shown(Fight, scene.fight), shown(Board, scene.board())
    return [(number, encode(news).decode()) for number, news in found.items()]
