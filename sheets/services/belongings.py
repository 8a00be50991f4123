"""Getting, repairing, stowing and parting with forms, items and traits."""

from django.db import transaction

from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from sheets.models import Account, Character, Gear, GearKind, Holding
from sheets.services import ledger, locks
from sheets.services.npcs import audit_npc
from sheets.skills import has_skills

MARKUP = 150  # percent of the list price, away from the Interstellar Market


def at_market(character: Character) -> bool:
    return character.location is not None and character.location.role == Location.Role.MARKET


def price_for(character: Character, gear: Gear) -> int | None:
    """None if it is not on sale."""
    if gear.price is None or at_market(character):
        return gear.price
    return gear.price * MARKUP // 100


def repair_cost(holding: Holding) -> int:
    """R96: whoever materialized a thing mends it for nothing."""
    free = holding.conjured_by_id == holding.character_id or holding.character.is_unbound
    return 0 if free else holding.gear.repair_cost


def require_new(character: Character, gear: Gear, count: int = 1) -> None:
    if not has_skills(character):
        raise Denied("Forms, items and traits belong to Dragon World characters.")
    if count < 1:
        raise Denied("Take at least one.", "count")
    if gear.kind != GearKind.ITEM and (count > 1 or character.holdings.filter(gear=gear).exists()):
        raise Denied(f"{character} can have {gear} only once.", "gear")


def acquire(*, character: Character, gear: Gear, count: int = 1, cause: ledger.Cause) -> None:
    """Give a locked character something that they are entitled to. A race replaces the one that they had."""
    require_new(character, gear, count)
    if gear.kind == GearKind.RACE:
        shed_race(character=character, cause=cause)
        character.race = gear.name
        character.save(update_fields=["race"])
    ledger.grant(character=character, gear=gear, count=count, cause=cause)


def shed_race(*, character: Character, cause: ledger.Cause) -> None:
    for holding in character.holdings.filter(gear__kind=GearKind.RACE):
        ledger.remove(holding=holding, cause=cause)


@transaction.atomic
def buy(*, character: Character, by: User, gear: Gear, count: int = 1, expected: int | None = None) -> None:
    """`expected` is the price of one that the buyer saw. Drafts and NPCs take anything for nothing."""
    character = locks.playing(character=character, by=by)
    locks.require_moved_on(character)
    acquire(
        character=character,
        gear=gear,
        count=count,
        cause=ledger.Cause("Added" if character.is_unbound else "Bought", by),
    )
    if character.is_unbound:
        audit_npc(character, by, f"Gave {gear} to")
        return
    price = price_for(character, gear)
    if price is None:
        raise Denied(f"{gear} is not on sale. Ask a GM for it.", "gear")
    if expected not in (None, price):
        raise Denied(f"{gear} now costs {price:,} Zeni.")
    cause = ledger.Cause(f"Bought {gear}" if count == 1 else f"Bought {count} × {gear}", by)
    ledger.change(character=character, account=Account.ZENI, amount=-price * count, cause=cause)


def still_held(character: Character, holding: Holding) -> Holding:
    """A fresh copy of something that a locked character has."""
    if fresh := character.holdings.select_related("gear").filter(pk=holding.pk).first():
        return fresh
    raise Denied(f"{character} no longer has that.")


@transaction.atomic
def repair(*, holding: Holding, by: User) -> None:
    character = locks.playing(character=holding.character, by=by)
    holding = still_held(character, holding)
    if holding.needs_repair:
        cause = ledger.Cause(f"Repaired {holding.gear}", by)
        if cost := repair_cost(holding):
            ledger.change(character=character, account=Account.ZENI, amount=-cost, cause=cause)
        else:
            ledger.note(character=character, what=cause.reason, cause=ledger.Cause(by=by))
        holding.needs_repair = False
        holding.save(update_fields=["needs_repair"])


@transaction.atomic
def stow(*, holding: Holding, by: User, stowed: bool) -> None:
    """Leave every copy of an item out of fights, or bring them along again."""
    character = locks.playing(character=holding.character, by=by)
    gear = still_held(character, holding).gear
    if gear.kind != GearKind.ITEM:
        raise Denied("Only an item can be put away.")
    if character.holdings.filter(gear=gear, stowed=not stowed).update(stowed=stowed):
        what = f"Put {gear} away" if stowed else f"Took {gear} out again"
        ledger.note(character=character, what=what, cause=ledger.Cause(by=by))


@transaction.atomic
def discard(*, holding: Holding, by: User) -> None:
    character = locks.playing(character=holding.character, by=by)
    holding = still_held(character, holding)
    if holding.gear.kind != GearKind.ITEM and not character.is_unbound:
        raise Denied(f"{holding.gear} is part of {character}. Only a GM can take it away.")
    ledger.remove(holding=holding, cause=ledger.Cause("Thrown away", by))
    audit_npc(character, by, f"Took {holding} from")
