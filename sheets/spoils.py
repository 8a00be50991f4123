"""What the victors of a real fight may take, and what they chose (R147, R148)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct

from dragonworld.rules.errors import parse
from dragonworld.rules.ruleset import Fate
from dragonworld.world.errors import Denied
from sheets.models import Character, GearKind, Holding


class Effects(Struct, frozen=True):
    """What `Ruleset.aftermath` says a fight does to one sheet."""

    power_level: int = 0  # the gain
    hp_lost: int = 0
    ki_lost: int = 0
    dead: bool = False
    crippled: tuple[str, ...] = ()
    severed: tuple[str, ...] = ()
    spent: dict[str, int] = {}
    awakened: bool = False
    sheet: dict[str, Any] = {}  # in a game whose sheets are typed in, new values for them


@dataclass(frozen=True)
class Fighter:
    """A character as a fight left them, with holdings, wounds and Activity loaded."""

    character: Character
    fate: Fate
    entered: Mapping[str, Any]  # the sheet that they fought with
    effects: Effects

    @classmethod
    def of(cls, character: Character, fate: Fate, entered: Mapping[str, Any], effects: object) -> Fighter:
        return cls(character, fate, entered, parse(effects, Effects))

    @property
    def id(self) -> str:
        return self.fate.entrant

    def _brought(self, slug: str) -> list[Holding]:
        held = [holding for holding in self.character.holdings.all() if holding.gear.slug == slug]
        return sorted(held, key=lambda holding: holding.needs_repair or holding.stowed)

    @cached_property
    def spent(self) -> list[Holding]:
        return [held for slug, count in self.effects.spent.items() for held in self._brought(slug)[:count]]

    @cached_property
    def worn(self) -> list[Holding]:
        """One of each item that went into the fight and needs repair after every battle."""
        used = [held for item in self.entered.get("items", ()) for held in self._brought(item["id"])[:1]]
        return [
            held for held in used if held.gear.repair_cost and not (held.needs_repair or held in self.spent)
        ]

    @cached_property
    def items(self) -> list[Holding]:
        """Those that could be taken."""
        held = self.character.holdings.all() if self.fate.lootable else ()
        return [item for item in held if item.gear.kind == GearKind.ITEM and item not in self.spent]

    @property
    def purse(self) -> int:
        return self.character.zeni // 2 if self.fate.lootable else 0

    @property
    def dragon_balls(self) -> int:
        return self.character.dragon_balls if self.fate.lootable else 0

    @property
    def leaves_a_choice(self) -> bool:
        return bool(self.fate.killable or self.items or self.purse or self.dragon_balls)


class Taking(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the victors do to one loser."""

    kill: bool = False
    zeni: bool = False
    dragon_balls: bool = False
    item: int | None = None  # a holding's id
    item_to: str = ""  # a victor; the first if blank


class Choices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """By entrant. Victors whose share is not named split the rest evenly."""

    takings: dict[str, Taking] = {}
    zeni: dict[str, int] = {}
    dragon_balls: dict[str, int] = {}

    @property
    def kills(self) -> list[str]:
        return [loser for loser, taking in self.takings.items() if taking.kill]


def mercy(fighters: Sequence[Fighter]) -> Choices:
    """When the victors let their time run out: everyone is spared, and the Zeni is split evenly."""
    anyone_won = any(fighter.fate.won for fighter in fighters)
    return Choices({fighter.id: Taking(zeni=True) for fighter in fighters if fighter.purse and anyone_won})


def share_out(pool: int, named: Mapping[str, int], victors: Sequence[str], what: str) -> dict[str, int]:
    """Every victor's share. What does not divide goes to the first of them, one each."""
    if named.keys() - set(victors) or any(share < 0 for share in named.values()):
        raise Denied(f"Only victors get a share of the {what}, and none is below 0.")
    unnamed = [victor for victor in victors if victor not in named]
    rest = pool - sum(named.values())
    if rest < 0 or (rest and not unnamed):
        raise Denied(f"The shares come to {pool - rest:,} {what}, but there are {pool:,} to share.")
    even, over = divmod(rest, len(unnamed) or 1)
    return {**named, **{victor: even + (index < over) for index, victor in enumerate(unnamed)}}
