from datetime import datetime

from django.http import HttpRequest
from msgspec import Struct

from battles.services import quarters
from dragonworld.world.api.world import World, world_view
from dragonworld.world.rest import Body, GmRequest, Id, Section
from dragonworld.world.services import worlds
from sheets.prospects import coming

api = Section("Calendar", "The Quarters to come.")


class Happening(Struct):
    character_id: int
    text: str


class Quarter(Struct):
    name: str
    begins: datetime | None
    events: list[Happening]


class Turning(Body):
    seen: Id


@api.get("calendar/")
def list_quarters(request: HttpRequest) -> list[Quarter]:
    """The next few Quarters, and what each holds for your characters."""
    return [
        Quarter(each.name, each.begins, [Happening(character.pk, text) for character, text in each.events])
        for each in coming(worlds.current(), request.user)
    ]


@api.post("calendar/turn/")
def turn_quarter(request: GmRequest, body: Turning) -> World:
    """End the present Quarter.

    `seen` is the world's `quarter`, so that sending this twice turns only one.
    """
    return world_view(quarters.turn(by=request.user, seen=body.seen))
