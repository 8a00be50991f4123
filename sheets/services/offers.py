"""Asking another player's consent. What a yes does is up to `teleports` and `succession`."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from dragonworld.server.queries import among, compiled
from dragonworld.server.rows import Batch
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import Notice, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.limits import limit
from dragonworld.world.services.notices import notify_all
from sheets.access import may_play
from sheets.loading import load
from sheets.models import Character, Offer
from sheets.services import locks

OFFERS_AN_HOUR = 60


def tell(news: Sequence[tuple[Character, str]], *, but: User | None = None) -> None:
    """Give each piece of news to whoever plays its character."""
    news = [(character, text) for character, text in news if not (but and may_play(but, character))]
    load([character for character, _ in news], "owner")
    gms = list(User.objects.gms()) if any(character.is_npc for character, _ in news) else []
    notices = [
        Notice(user=user, text=text, url=character.get_absolute_url())
        for character, text in news
        for user in (gms if character.is_npc else filter(None, [character.owner]))
    ]
    notify_all(topic=Topic.NEWS, notices=notices)


@compiled
def standing(host_id: int, kind: str) -> QuerySet[Offer]:
    return Offer.objects.filter(host=host_id, kind=kind)


def make(*, offers: Sequence[Offer], by: User) -> None:
    """Replace a locked host's offer of this kind. Making the same one again changes nothing."""
    before = standing(offers[0].host_id, str(offers[0].kind))
    if _terms(offers) == _terms(before):
        return
    limit(what="offers", who=by.pk, most=OFFERS_AN_HOUR, seconds=3600)
    with Batch() as batch:
        for offer in before:
            batch.drop(offer)
        for offer in offers:
            batch.add(offer)
    tell([(offer.guest, f"{offer}.") for offer in offers if not offer.accepted])


def _terms(offers: Sequence[Offer]) -> set[object]:
    return {(offer.guest_id, offer.technique, offer.destination_id) for offer in offers}


def held(offer: Offer) -> list[Offer]:
    """An offer and those made with it to other guests, with every character in them locked."""
    parts = standing(offer.host_id, str(offer.kind))
    ids = {offer.host_id, *(part.guest_id for part in parts)}
    locked = {character.pk: character for character in locks.lock_all(Character(pk=pk) for pk in ids)}
    fresh = standing(offer.host_id, str(offer.kind))
    if offer not in fresh or fresh != parts:
        raise Denied("That offer no longer stands.")
    for part in fresh:
        part.host, part.guest = locked[part.host_id], locked[part.guest_id]
    return fresh


def require_guest(offer: Offer, by: User) -> None:
    if not may_play(by, offer.guest):
        raise Forbidden("That offer is not for you.")


@transaction.atomic
def call_off(*, offer: Offer, by: User) -> None:
    """A guest's no, or the host's second thoughts, ends the whole offer."""
    if not may_play(by, offer.host):
        require_guest(offer, by)
    parts = held(offer)
    Offer.objects.filter(pk__in=[part.pk for part in parts]).delete()
    text = f"{offer.host}'s offer of {offer.kind} is called off."
    tell([(character, text) for character in (parts[0].host, *(part.guest for part in parts))], but=by)


def involving(character_id: int) -> QuerySet[Offer]:
    return Offer.objects.filter(Q(host=character_id) | Q(guest=character_id))


@compiled
def _counting_on(ids: list[int]) -> QuerySet[Offer]:
    invited = Offer.objects.filter(guest__in=among(ids))
    hosts = Offer.objects.filter(Q(host__in=among(ids)) | Q(host__in=invited.values("host")))
    return hosts.order_by()


def forget(batch: Batch, characters: Sequence[Character]) -> None:
    """End every offer that counted on someone who has died or left, for all of its guests."""
    ids = [character.pk for character in characters]
    found = _counting_on(ids) if ids else []
    ended = {(offer.host_id, offer.kind) for offer in found if offer.host_id in ids or offer.guest_id in ids}
    for offer in found:
        if (offer.host_id, offer.kind) in ended:
            batch.drop(offer)
