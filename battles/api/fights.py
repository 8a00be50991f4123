from typing import Annotated, Any, Literal

from django.http import HttpRequest
from msgspec import Meta, Struct
from rest_framework.utils.urls import replace_query_param

from battles import listings, store
from battles.actors import Actor, actor_of
from battles.api.screens import screen
from battles.api.shapes import Entry, Fight, Participant, Screen, entry_view
from battles.scene import Scene
from battles.services import practice
from battles.watching import reels
from dragonworld.world.rest import Body, Id, Page, Paging, Section, account_of, page_of, shown
from dragonworld.world.roles import PlayerRequest

api = Section("Fights", "Finding fights and watching them.")
UNSHOWN = ("house", "opening", "head")


class FightFilter(Paging):
    status: Literal["inviting", "live", "finished"] = "live"
    mine: bool = False
    character_id: Id = 0
    game: str = ""
    kind: Literal["", "spar", "real"] = ""


class Duty(Struct):
    fight: Fight
    asks: Annotated[str, Meta(description="What it wants of you. Empty if it waits on someone else.")]
    waits_on: str


class Span(Body):
    after: Annotated[Id, Meta(description="The number of the last entry that you have.")] = 0
    size: Annotated[int, Meta(ge=1, le=500)] = 40


def watched(request: HttpRequest, fight_id: int) -> Scene:
    return store.load(fight_id, actor_of(request))


def log_page(request: HttpRequest, query: Span, reel: reels.Reel) -> Page[Entry]:
    through = min(query.after + query.size, reel.length)
    entries = [entry_view(line) for line in reel.read(query.after, through)]
    address = replace_query_param(request.build_absolute_uri(), "after", through)
    return Page(entries, address if through < reel.length else None)


@api.get("fights/")
def list_fights(request: HttpRequest, query: FightFilter) -> Page[Fight]:
    """Spars and real fights, newest first."""
    user = account_of(request) if query.mine else None
    found = listings.public(status=query.status, user=user, character_id=query.character_id or None)
    found = found.filter(**{name: value for name in ("game", "kind") if (value := getattr(query, name))})
    return page_of(request, query, found.defer(*UNSHOWN), Fight)


@api.get("me/fights/")
def list_duties(request: PlayerRequest) -> list[Duty]:
    """Your open fights, with those that wait on you first."""
    return shown(list[Duty], listings.duties(request.user))


@api.get("me/practice/")
def list_practice_fights(request: PlayerRequest) -> list[Fight]:
    """Your unfinished practice fights."""
    return shown(list[Fight], list(practice.unfinished(Actor(request.user))))


@api.get("fights/<int:fight_id>/")
def get_fight(request: HttpRequest, fight_id: int) -> Screen:
    """The board and, if it is your move, your options with their odds."""
    return screen(watched(request, fight_id))


@api.get("fights/<int:fight_id>/participants/")
def list_participants(request: HttpRequest, fight_id: int) -> list[Participant]:
    """Who is invited, is fighting, or asks to join."""
    places = watched(request, fight_id).fight.participants.exclude(status="out").defer("sheet")
    return shown(list[Participant], list(places))


@api.get("fights/<int:fight_id>/house-rules/")
def get_fight_rules(request: HttpRequest, fight_id: int) -> dict[str, Any]:
    """The answers to the game's `house_asks`, as the fight froze them. Empty until it begins."""
    scene = watched(request, fight_id)
    asks = scene.game.house_asks if scene.fight.number else ()
    return {ask.name: scene.fight.house.get(ask.name, ask.default) for ask in asks}


@api.get("fights/<int:fight_id>/log/")
def get_log(request: HttpRequest, fight_id: int, query: Span) -> Page[Entry]:
    """The log, oldest first."""
    return log_page(request, query, reels.of(watched(request, fight_id)))
