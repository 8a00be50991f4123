"""A yes or a no to an offer, whichever kind it is."""

from dragonworld.world.models import User
from sheets.models import Offer
from sheets.services import offers, succession, teleports


def answer(*, offer: Offer, by: User, agree: bool) -> str:
    """Returns what came of it, in words."""
    if not agree:
        offers.call_off(offer=offer, by=by)
        return "The offer is called off."
    if offer.kind == Offer.Kind.SUCCESSION:
        succession.accept(offer=offer, by=by)
        return f"{offer.guest} succeeds {offer.host}."
    if teleports.accept(offer=offer, by=by):
        return f"{offer.guest} is at {offer.destination}."
    return "You go once the other passengers accept."
