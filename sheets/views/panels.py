"""Where a character stands in the world, on their sheet and on Home."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.server.queries import compiled
from dragonworld.world.calendar import quarter_name
from dragonworld.world.context import frame_of
from sheets import access, senses, whereabouts
from sheets.models import Character, Life, Offer
from sheets.prospects import prospects
from sheets.services import offers, slots
from sheets.skills import has_skills

MOST_OFFERS_SHOWN = 20


def _shown(found: QuerySet[Offer]) -> QuerySet[Offer]:
    return found.select_related("host", "guest", "destination")[:MOST_OFFERS_SHOWN]


@compiled
def _offers_about(character_id: int) -> QuerySet[Offer]:
    return _shown(offers.involving(character_id))


@compiled
def _offers_to(user_id: int, is_gm: bool) -> QuerySet[Offer]:
    theirs = Q(guest__owner=user_id) | Q(guest__is_npc=True) & Q(guest__is_npc=is_gm)
    return _shown(Offer.objects.filter(theirs, accepted=False))


@compiled
def _slain(user_id: int) -> QuerySet[Character]:
    return Character.objects.filter(owner=user_id, life=Life.SLAIN).only("name")[:MOST_OFFERS_SHOWN]


def sheet_panel(request: HttpRequest, character: Character) -> dict[str, Any] | None:
    """Where someone is takes Ki Sense to find out, so sharing a sheet does not give this panel away."""
    if character.is_draft or character.is_template or not has_skills(character):
        return None
    if character.life not in (Life.ALIVE, Life.DEAD) or not access.may_edit(request.user, character):
        return None
    world, mine = frame_of(request).world, access.may_play(request.user, character)
    open_offers = _offers_about(character.pk) if mine else []
    return {
        "character": character,
        "here": whereabouts.place_of(character),
        "visiting": whereabouts.is_visiting(character),
        "prospects": [(quarter_name(world, quarter), text) for quarter, text in prospects(character, world)],
        "activity": getattr(character, "activity", None),
        "teleports": [CATALOGUE[slug] for slug in whereabouts.teleports(character)],
        "senses": slots.knows(character, senses.SENSE),
        "suppresses": slots.knows(character, slots.SUPPRESSION),
        "reach": senses.reach_of(character),
        "offers": [(offer, offer.guest == character) for offer in open_offers],
        "plays": mine,
    }


def home_panel(request: HttpRequest) -> dict[str, Any] | None:
    """Offers to answer, and the newly dead who have a choice to make."""
    assert request.user.is_authenticated
    shown = [(offer, True) for offer in _offers_to(request.user.pk, request.user.is_gm)]
    slain = _slain(request.user.pk)
    return {"offers": shown, "slain": slain} if shown or slain else None
