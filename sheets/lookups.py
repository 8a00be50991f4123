"""Finding the character that an address names, for pages and the API alike."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from dragonworld.server.queries import compiled
from dragonworld.world.errors import Forbidden
from dragonworld.world.roles import PlayerRequest
from sheets import access
from sheets.models import Character, Offer
from sheets.services import locks
from sheets.skills import has_skills


@compiled
def _found(pk: int) -> QuerySet[Character]:
    return access.existing().select_related("owner", "location", "activity").filter(pk=pk)


def readable(request: HttpRequest, pk: int) -> Character:
    """A private sheet looks the same as one that does not exist."""
    found = _found(pk)
    if not (found and access.may_read(request.user, found[0])):
        raise Http404
    return found[0]


def editable(request: HttpRequest, pk: int) -> Character:
    character = readable(request, pk)
    if character.is_gone or not access.may_edit(request.user, character):
        raise Http404
    return character


def playable(request: HttpRequest, pk: int) -> Character:
    character = readable(request, pk)
    if not access.may_play(request.user, character):
        raise Forbidden("That is not your character.")
    return character


def with_skills(request: PlayerRequest, pk: int) -> Character:
    character = playable(request, pk)
    if not has_skills(character):
        raise Http404
    return character


def in_the_world(request: PlayerRequest, pk: int) -> Character:
    character = playable(request, pk)
    locks.require_in_world(character)
    return character


@compiled
def _offers(pk: int) -> QuerySet[Offer]:
    return Offer.objects.select_related("host", "guest", "destination").filter(pk=pk)


def offer(pk: int) -> Offer | None:
    return next(iter(_offers(pk)), None)
