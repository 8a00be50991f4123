"""Asking another player's consent. What a yes does is up to `teleports` and `succession`."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.limits import limit
from dragonworld.world.services.notices import notify, notify_gms
from sheets.access import may_play
from sheets.models import Character, Offer
from sheets.services import locks

OFFERS_AN_HOUR = 60


def tell(character: Character, text: str, *, but: User | None = None) -> None:
    """Give news to whoever plays a character."""
    url = character.get_absolute_url()
    if character.is_npc and not (but and but.is_gm):
        notify_gms(text=text, url=url)
    elif character.owner and character.owner != but:
        notify(user=character.owner, topic=Topic.NEWS, text=text, url=url)


def make(*, offers: Sequence[Offer], by: User) -> None:
    """Replace a locked host's offer of this kind. Making the same one again changes nothing."""
    standing = Offer.objects.filter(host=offers[0].host, kind=offers[0].kind)
    terms = {(each.guest_id, each.technique, each.destination_id) for each in offers}
    if terms == set(standing.values_list("guest", "technique", "destination")):
        return
    limit(what="offers", who=by.pk, most=OFFERS_AN_HOUR, seconds=3600)
    standing.delete()
    for offer in Offer.objects.bulk_create(offers):
        if not offer.accepted:
            tell(offer.guest, f"{offer}.")


def held(offer: Offer) -> list[Offer]:
    """An offer and those made with it to other guests, with every character in them locked."""
    offered = Offer.objects.filter(host=offer.host_id, kind=offer.kind)
    parts = list(offered.all())
    ids = {offer.host_id, *(part.guest_id for part in parts)}
    locked = {character.pk: character for character in locks.lock_all(Character(pk=pk) for pk in ids)}
    fresh = list(offered.all())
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
    for character in (parts[0].host, *(part.guest for part in parts)):
        tell(character, f"{offer.host}'s offer of {offer.kind} is called off.", but=by)


def involving(character_id: int) -> QuerySet[Offer]:
    return Offer.objects.filter(Q(host=character_id) | Q(guest=character_id))


def forget(character: Character) -> None:
    """End every offer that counted on someone who has died or left."""
    for host, kind in involving(character.pk).values_list("host", "kind").distinct().order_by():
        Offer.objects.filter(host=host, kind=kind).delete()
