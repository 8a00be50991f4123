from typing import Annotated, Literal

from django.http import HttpRequest
from msgspec import Meta, Struct

from battles.actors import actor_of
from battles.api.shapes import Board, Entry, entry_view
from battles.watching import downloads, moments, recap, reels, transcript
from dragonworld.world.errors import Denied
from dragonworld.world.rest import Big, Body, Id, Section, shown
from dragonworld.world.services.limits import requester
from sheets.api.slots import Copy

api = Section("Replays", "Any moment of a fight, its figures, and copies of it.")


class Moment(Struct):
    caption: str
    entry: Entry
    board: Board


class ChartPoint(Struct):
    turn: int
    number: int
    round: int
    bars: Annotated[
        dict[str, dict[str, tuple[Big, Big]]], Meta(description="By label, then entrant: value and maximum.")
    ]


class Score(Struct):
    dealt: Big
    taken: Big
    hits: int
    crits: int
    misses: int
    hit_rate: float | None
    biggest: Big
    biggest_at: int
    rolled: int
    expected: float
    luck: Annotated[float | None, Meta(description="The share of fair throws that would add up to less.")]


class Summary(Struct):
    turns: Annotated[list[int], Meta(description="The entries that open a turn.")]
    chart: list[ChartPoint]
    scores: dict[str, Score]


class Excerpt(Body):
    dialect: Literal["bbcode", "discord", "plain"] = "bbcode"
    at: Annotated[Id, Meta(description="An entry, for the turn that it falls in. 0 is the whole fight.")] = 0


class Wanted(Body):
    log: Annotated[bool, Meta(description="The public log, even if you may have the script.")] = False


def _reel(request: HttpRequest, fight_id: int) -> reels.Reel:
    return reels.load(fight_id, actor_of(request))


def _within(reel: reels.Reel, number: int) -> int:
    if not 1 <= number <= reel.length:
        raise Denied(f"This fight's log runs from 1 to {reel.length:,}.")
    return number


def moment_view(reel: reels.Reel, number: int) -> Moment:
    moment = moments.at(reel, _within(reel, number), recent=1)
    return Moment(moment.caption, entry_view(moment.lines[-1]), shown(Board, moment.board))


@api.get("fights/<int:fight_id>/log/<int:number>/")
def get_moment(request: HttpRequest, fight_id: int, number: int) -> Moment:
    """One entry, and the board as a spectator saw it afterwards."""
    return moment_view(_reel(request, fight_id), number)


@api.get("fights/<int:fight_id>/summary/")
def get_summary(request: HttpRequest, fight_id: int) -> Summary:
    """HP and Ki over the turns, and each fighter's damage, hits and dice."""
    found = recap.of(reel := _reel(request, fight_id))
    scores = {entrant: shown(Score, found.score(entrant)) for entrant in reel.seats}
    return Summary(found.stops, shown(list[ChartPoint], found.course), scores)


@api.get("fights/<int:fight_id>/forum/")
def copy_fight(request: HttpRequest, fight_id: int, query: Excerpt) -> Copy:
    """A turn or the whole fight, as BBCode, Discord Markdown or plain text."""
    reel, style = _reel(request, fight_id), transcript.STYLES[query.dialect]
    if query.at:
        return Copy(transcript.turn_text(reel, _within(reel, query.at), style))
    downloads.count_export(requester(request))
    return Copy(transcript.fight_text(reel, style))


@api.get("fights/<int:fight_id>/download/")
def download_fight(request: HttpRequest, fight_id: int, query: Wanted) -> downloads.Download:
    """A finished fight as a script, if you may read every sheet in it, and otherwise its public log."""
    reel = _reel(request, fight_id)
    downloads.count_export(requester(request))
    return downloads.download(reel, actor_of(request), log=query.log)
