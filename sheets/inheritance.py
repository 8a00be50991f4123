"""What a character leaves to the next one (R153, R154)."""

from dataclasses import dataclass

from django.db.models import QuerySet

from dragonworld.rules.dragon_world.aftermath import reincarnation_exp
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.server.queries import compiled
from sheets import access
from sheets.loading import rows_of
from sheets.models import Character, GearKind, Holding, Life
from techniques.lessons import lessons


@dataclass(frozen=True)
class Rebirth:
    """What Reincarnation turns techniques and items into."""

    exp: int
    sold: list[Holding]
    lost: list[Holding]

    @property
    def zeni(self) -> int:
        return sum(holding.gear.price or 0 for holding in self.sold)


def items_of(character: Character) -> list[Holding]:
    """All but the item that their own Magic Materialization keeps in being."""
    held = rows_of(character, "holdings")
    return [item for item in held if item.gear.kind == GearKind.ITEM and item.conjured_by_id != character.pk]


def rebirth(character: Character) -> Rebirth:
    # A teleport's further tiers fill slots, but are not techniques.
    slots = rows_of(character, "slots")
    learned = sum(slot.learned and not (slot.slug and lessons()[slot.slug].tier) for slot in slots)
    items = items_of(character)
    sold = [item for item in items if item.gear.price is not None and not item.conjured_by_id]
    lost = [item for item in items if item.gear.price is None or item.conjured_by_id]
    return Rebirth(reincarnation_exp(learned), sold, lost)


@compiled
def newcomers(owner_id: int) -> QuerySet[Character]:
    """A player's characters that have yet to enter play, and so still count as new."""
    fresh = access.in_the_world().filter(owner=owner_id, game=DEFAULT_GAME, approved=False, life=Life.ALIVE)
    return fresh.filter(predecessors=None).order_by("name")
