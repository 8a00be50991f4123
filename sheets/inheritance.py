"""What a character leaves to the next one (R153, R154)."""

from dataclasses import dataclass

from django.db.models import QuerySet

from dragonworld.rules.dragon_world.aftermath import reincarnation_exp
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.models import User
from sheets import access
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
    items = character.holdings.filter(gear__kind=GearKind.ITEM).exclude(conjured_by=character)
    return list(items.select_related("gear"))


def rebirth(character: Character) -> Rebirth:
    # A teleport's further tiers fill slots, but are not techniques.
    learned = sum(
        not (slot.slug and lessons()[slot.slug].tier) for slot in character.slots.filter(learned=True)
    )
    items = items_of(character)
    sold = [item for item in items if item.gear.price is not None and not item.conjured_by_id]
    lost = [item for item in items if item not in sold]
    return Rebirth(reincarnation_exp(learned), sold, lost)


def newcomers(owner: User) -> QuerySet[Character]:
    """A player's characters that have yet to enter play, and so still count as new."""
    fresh = access.in_the_world().filter(owner=owner, game=DEFAULT_GAME, approved=False, life=Life.ALIVE)
    return fresh.filter(predecessors=None)
