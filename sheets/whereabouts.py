"""Where a character is, and where they may go."""

from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Tier
from dragonworld.world.models import Location
from dragonworld.world.services import worlds
from sheets.models import Alignment, Character, Life
from sheets.services import slots

Role, Realm = Location.Role, Location.Realm
FATES = {  # where the Check-In Station's judgement lets a soul go
    Alignment.GOOD: (Role.HEAVEN, Role.CHECK_IN),
    Alignment.NEUTRAL: (Role.HEAVEN, Role.HELL, Role.CHECK_IN),
    Alignment.EVIL: (Role.HELL,),
}


def place_of(character: Character) -> Location:
    return character.location or worlds.location_for(Role.START)


def is_at(character: Character, place: Location) -> bool:
    return character.location_id == place.pk if character.location_id else place.role == Role.START


def is_visiting(character: Character) -> bool:
    """Dead, yet among the living, where a second death is for good (R152)."""
    return character.life == Life.DEAD and place_of(character).realm == Realm.UNIVERSE


def fates(character: Character) -> list[Location]:
    roles = FATES[Alignment(character.alignment)]
    return sorted(Location.objects.filter(role__in=roles), key=lambda place: roles.index(Role(place.role)))


def barrier(character: Character, here: Location, there: Location) -> str:
    """Why this journey needs a GM's leave. Blank if they may simply set out."""
    if here.realm != there.realm:
        return "No road joins the living Universe and the Afterlife"
    if Role.HELL in (here.role, there.role):
        return "Nobody walks into Hell or out of it"
    if (
        character.life == Life.DEAD
        and here.realm == Realm.AFTERLIFE
        and character.alignment != Alignment.GOOD
    ):
        return "Only the Good travel the Afterlife freely"
    return ""


def teleports(character: Character) -> dict[str, Tier]:
    """The teleports with which they can reach other locations, by slug, at the tiers that they have."""
    tiers = {slug: slots.tier(character, slug) for slug, entry in CATALOGUE.items() if entry.tiers}
    return {slug: tier for slug, tier in tiers.items() if tier and tier.trips}
