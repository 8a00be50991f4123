"""The log as server-sent events. The server's hub sends them, so that a spectator holds no thread."""

from django.http import Http404, HttpRequest
from msgspec import Struct

from battles import live
from battles.api.shapes import Board, Entry, Fight, entry_view
from battles.scene import Line, Scene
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


def event(scene: Scene, line: Line) -> str:
    news = News(entry_view(line))
    if line.number == scene.fight.number:
        news.fight, news.board = shown(Fight, scene.fight), shown(Board, scene.board())
    return encode(news).decode()


def updates(fight_id: int, after: int) -> list[tuple[int, str]] | None:
    return live.told(fight_id, after, event, encode(News()).decode())
