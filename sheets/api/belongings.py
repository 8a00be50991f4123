from collections.abc import Sequence
from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, Struct, UnsetType

from dragonworld.rules.asks import Ask
from dragonworld.rules.dragon_world.gear import GEAR_ASKS
from dragonworld.world.rest import (
    Answers,
    Body,
    GmRequest,
    Id,
    Page,
    Paging,
    Search,
    Section,
    Whole,
    answers_to,
    given,
    page_of,
    shown,
)
from dragonworld.world.roles import PlayerRequest
from sheets import models
from sheets.api.characters import Noted
from sheets.api.shapes import Gear
from sheets.lookups import playable, readable
from sheets.models import Character, GearKind, Holding
from sheets.services import belongings, gear, gifts, ledger, mystic
from techniques.api.requests import Asked, asked

api = Section("Belongings", "Forms, items, traits and races: the shop, repairs and gifts.")
Count = Annotated[int, Meta(ge=1, le=ledger.MOST_HOLDINGS)]
Holdings = Annotated[list[Id], Meta(max_length=ledger.MOST_HOLDINGS, description="Ids of holdings.")]


class GearFilter(Search):
    kind: GearKind | UnsetType = UNSET


class NewGear(Body):
    name: str
    kind: GearKind = GearKind.ITEM
    description: Annotated[str, Meta(max_length=2000)] = ""
    price: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    is_open: bool = False
    effects: Answers = {}
    grants: Annotated[list[str], Meta(max_length=100, description="Slugs of techniques.")] = []


class Ware(Struct):
    gear: Gear
    price: Annotated[int | None, Meta(description="Where the character is now.")]


class Purchase(Body):
    gear: models.Gear
    count: Count = 1
    expected: Annotated[Id | None, Meta(description="The price of one, if no other will do.")] = None


class Stowing(Body):
    stowed: bool


class Gift(Body):
    to: Character
    zeni: Whole | UnsetType = UNSET
    dragon_balls: Id = 0
    things: Holdings = []
    note: Annotated[str, Meta(max_length=200)] = ""


class Awakening(Noted):
    to: Character


class Materialization(Body):
    gear: models.Gear | None = None


def _held(request: PlayerRequest, character_id: int, holding_id: int) -> Holding:
    return readable(request, character_id).holdings.get(pk=holding_id)


def _define(request: GmRequest, thing: models.Gear, body: NewGear) -> Gear:
    for name, value in given(body, but=["effects", "grants"]).items():
        setattr(thing, name, value)
    thing.effects = gear.effects_of(body.kind, answers_to(GEAR_ASKS, body.effects), body.grants)
    gear.save(gear=thing, by=request.user)
    return shown(Gear, thing)


@api.get("gear/")
def list_gear(request: PlayerRequest, query: GearFilter) -> Page[Gear]:
    """Every form, item, trait and race."""
    found = models.Gear.objects.filter(name__icontains=query.q, **given(query, but=Search.__struct_fields__))
    return page_of(request, query, found, Gear)


@api.get("gear/asks/")
def list_gear_asks(request: PlayerRequest) -> Sequence[Ask]:
    """The questions that a thing's `effects` answer."""
    return GEAR_ASKS


@api.post("gear/", creates=True)
def define_gear(request: GmRequest, body: NewGear) -> Gear:
    """Define a form, item, trait or race."""
    return _define(request, models.Gear(), body)


@api.put("gear/<int:gear_id>/")
def redefine_gear(request: GmRequest, gear_id: int, body: NewGear) -> Gear:
    """Define one anew. Fights under way keep the version that they began with."""
    return _define(request, get_object_or_404(models.Gear, pk=gear_id), body)


@api.delete("gear/<int:gear_id>/")
def delete_gear(request: GmRequest, gear_id: int) -> None:
    """Delete one that nobody has ever had."""
    gear.delete(gear=get_object_or_404(models.Gear, pk=gear_id), by=request.user)


@api.get("characters/<int:character_id>/shop/")
def list_wares(request: PlayerRequest, character_id: int, query: Paging) -> Page[Ware]:
    """What is on sale, cheapest first."""
    character, stock = playable(request, character_id), models.Gear.objects.exclude(price=None)

    def ware(thing: models.Gear) -> Ware:
        return Ware(shown(Gear, thing), belongings.price_for(character, thing))

    return page_of(request, query, stock.order_by("price", "name"), ware)


@api.post("characters/<int:character_id>/holdings/")
def buy_gear(request: PlayerRequest, character_id: int, body: Purchase) -> None:
    """Buy something. Drafts and NPCs take anything for nothing."""
    belongings.buy(character=readable(request, character_id), by=request.user, **given(body))


@api.patch("characters/<int:character_id>/holdings/<int:holding_id>/")
def stow_holding(request: PlayerRequest, character_id: int, holding_id: int, body: Stowing) -> None:
    """Leave an item out of fights, or take it along again."""
    belongings.stow(holding=_held(request, character_id, holding_id), by=request.user, stowed=body.stowed)


@api.delete("characters/<int:character_id>/holdings/<int:holding_id>/")
def discard_holding(request: PlayerRequest, character_id: int, holding_id: int) -> None:
    """Throw something away."""
    belongings.discard(holding=_held(request, character_id, holding_id), by=request.user)


@api.post("characters/<int:character_id>/holdings/<int:holding_id>/repair/")
def repair_holding(request: PlayerRequest, character_id: int, holding_id: int) -> None:
    """Pay for a repair."""
    belongings.repair(holding=_held(request, character_id, holding_id), by=request.user)


@api.post("characters/<int:character_id>/gifts/")
def give(request: PlayerRequest, character_id: int, body: Gift) -> Asked:
    """Hand over Zeni, Dragon Balls or items."""
    return asked(gifts.give(character=playable(request, character_id), by=request.user, **given(body)))


@api.post("characters/<int:character_id>/awaken/")
def awaken_potential(request: PlayerRequest, character_id: int, body: Awakening) -> Asked:
    """Use Awaken Potential on another character."""
    return asked(mystic.awaken(character=playable(request, character_id), by=request.user, **given(body)))


@api.post("characters/<int:character_id>/materialize/")
def materialize(request: PlayerRequest, character_id: int, body: Materialization) -> None:
    """Choose the item of Magic Materialization, or call it back."""
    mystic.materialize(character=playable(request, character_id), by=request.user, **given(body))
