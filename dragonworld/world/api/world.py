from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, Struct, UnsetType

from dragonworld.rules.asks import Ask
from dragonworld.rules.games import games
from dragonworld.rules.ruleset import Ruleset
from dragonworld.world import calendar, models
from dragonworld.world.api.shapes import Place
from dragonworld.world.forms.governing import CalendarForm, CommunityForm, LocationForm, PlayForm
from dragonworld.world.models import Location
from dragonworld.world.rest import (
    Answers,
    Big,
    Body,
    GmRequest,
    Page,
    Paging,
    Positive,
    Section,
    Whole,
    answers_to,
    by_id,
    given,
    page_of,
    require_valid,
    shown,
)
from dragonworld.world.services import governing, worlds

api = Section("World", "The community's settings, its games and its locations.")
by_id(Location, Location.objects.all)


class Settings(Struct):
    name: str
    welcome: str
    games: list[str]
    open_signup: bool
    show_odds: bool
    turn_hours: int
    starting_power: Big
    starting_zeni: Big
    starting_slots: int
    starting_techniques: int
    time_zone: str
    quarter_days: int
    quarter_exp: int
    next_quarter_at: datetime | None


class World(Struct):
    date: str
    quarter: Annotated[int, Meta(description="How many Quarters have turned.")]
    settings: Settings


class NewSettings(Body):
    name: str | UnsetType = UNSET
    welcome: str | UnsetType = UNSET
    games: list[str] | UnsetType = UNSET
    open_signup: bool | UnsetType = UNSET
    show_odds: bool | UnsetType = UNSET
    turn_hours: int | UnsetType = UNSET
    starting_power: Positive | UnsetType = UNSET
    starting_zeni: Whole | UnsetType = UNSET
    starting_slots: int | UnsetType = UNSET
    starting_techniques: int | UnsetType = UNSET
    time_zone: str | UnsetType = UNSET
    quarter_days: int | UnsetType = UNSET
    quarter_exp: int | UnsetType = UNSET
    next_quarter_at: (
        Annotated[str | None, Meta(description="On the world's clock, as 2030-01-07T00:00.")] | UnsetType
    ) = UNSET
    age: int | UnsetType = UNSET
    quarter: Annotated[int, Meta(ge=0, le=3, description="Of the present Age, from 0.")] | UnsetType = UNSET


class Game(Struct):
    key: str
    name: str
    credit: str
    bot_levels: Sequence[str]
    sheet_asks: Sequence[Ask]
    technique_asks: Sequence[Ask]
    house_asks: Sequence[Ask]


class NewPlace(Body):
    name: str
    realm: Location.Realm = Location.Realm.UNIVERSE
    role: str = ""
    description: str = ""
    journey: int = 1
    planet: str = ""


def game_named(key: str) -> Ruleset[Any]:
    if key not in games():
        raise Http404
    return games()[key]


def world_view(world: models.World) -> World:
    return World(calendar.quarter_name(world), world.quarter, shown(Settings, world))


@api.get("world/")
def get_world(request: HttpRequest) -> World:
    """The date and the settings."""
    return world_view(worlds.current())


@api.patch("world/")
@transaction.atomic
def change_world(request: GmRequest, body: NewSettings) -> World:
    """Change any of the settings."""
    world, changes = worlds.locked(), given(body)
    for section in (CommunityForm, PlayForm, CalendarForm):
        if changes.keys() & section.base_fields:
            require_valid(form := section({**section(None, world).initial, **changes}, world))
            governing.change_settings(by=request.user, **form.values())
    return world_view(worlds.current())


@api.get("games/")
def list_games(request: HttpRequest) -> list[Game]:
    """Every game, with the questions that make its sheets, techniques and house rules."""
    return shown(list[Game], list(games().values()))


@api.get("games/<slug:game>/house-rules/")
def get_house_rules(request: HttpRequest, game: str) -> dict[str, Any]:
    """The answers to a game's `house_asks` that a new fight would use."""
    return worlds.house_rules(worlds.current(), game_named(game).key)


@api.patch("games/<slug:game>/house-rules/")
@transaction.atomic
def change_house_rules(request: GmRequest, game: str, body: Answers) -> dict[str, Any]:
    """Change any of a game's house rules."""
    changes = answers_to(game_named(game).house_asks, body)
    answers = worlds.house_rules(worlds.locked(), game) | changes
    governing.change_house_rules(by=request.user, game=game, answers=answers)
    return get_house_rules(request, game)


@api.get("locations/")
def list_locations(request: HttpRequest, query: Paging) -> Page[Place]:
    """The places of the living Universe and the Afterlife."""
    worlds.current()  # A new world's first call founds them.
    return page_of(request, query, Location.objects.all(), Place)


def _save(request: GmRequest, pk: int | None, body: NewPlace) -> Place:
    values = require_valid(LocationForm(given(body)))
    return shown(Place, governing.save_location(by=request.user, pk=pk, **values))


@api.post("locations/", creates=True)
def add_location(request: GmRequest, body: NewPlace) -> Place:
    """Add a place."""
    return _save(request, None, body)


@api.put("locations/<int:location_id>/")
def change_location(request: GmRequest, location_id: int, body: NewPlace) -> Place:
    """Rewrite a place."""
    return _save(request, get_object_or_404(Location, pk=location_id).pk, body)


@api.delete("locations/<int:location_id>/")
def delete_location(request: GmRequest, location_id: int) -> None:
    """Remove a place."""
    governing.delete_location(by=request.user, place=get_object_or_404(Location, pk=location_id))
