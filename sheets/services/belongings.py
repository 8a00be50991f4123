"""Getting, repairing, stowing and parting with forms, items and traits."""

from django.db import transaction

from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from sheets.loading import rows_of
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


def holds(character: Character, gear: Gear) -> bool:
    return any(holding.gear_id == gear.pk for holding in rows_of(character, "holdings"))


def require_new(character: Character, gear: Gear, count: int = 1) -> None:
    if not has_skills(character):
        raise Denied("Forms, items and traits belong to Dragon World characters.")
    if count < 1:
        raise Denied("Take at least one.", "count")
    if gear.kind != GearKind.ITEM and (count > 1 or holds(character, gear)):
        raise Denied(f"{character} can have {gear} only once.", "gear")


def acquire(books: ledger.Books, character: Character, gear: Gear, count: int = 1) -> None:
    """Give a locked character something that they are entitled to. A race replaces the one that they had."""
    require_new(character, gear, count)
    if gear.kind == GearKind.RACE:
        shed_race(books, character)
    books.grant(character, gear, count)
    if gear.kind == GearKind.RACE and character.race != gear.name:
        books.set(character, race=gear.name)


def shed_race(books: ledger.Books, character: Character) -> None:
    for holding in [held for held in rows_of(character, "holdings") if held.gear.kind == GearKind.RACE]:
        books.remove(holding)


@transaction.atomic
def buy(*, character: Character, by: User, gear: Gear, count: int = 1, expected: int | None = None) -> None:
    """`expected` is the price of one that the buyer saw. Drafts and NPCs take anything for nothing."""
    character = locks.playing(character=character, by=by)
    locks.require_moved_on(character)
    with ledger.Books(ledger.Cause("Added" if character.is_unbound else "Bought", by)) as books:
        acquire(books, character, gear, count)
        if character.is_unbound:
            audit_npc(character, by, f"Gave {gear} to")
            return
        price = price_for(character, gear)
        if price is None:
            raise Denied(f"{gear} is not on sale. Ask a GM for it.", "gear")
        if expected not in (None, price):
            raise Denied(f"{gear} now costs {price:,} Zeni.")
        why = f"Bought {gear}" if count == 1 else f"Bought {count} × {gear}"
        books.change(character, Account.ZENI, -price * count, why)


def _locked(holding: Holding, by: User) -> tuple[Character, Holding]:
    """Its owner, locked, and a fresh copy of it."""
    character = locks.playing(character=holding.character, by=by)
    for fresh in rows_of(character, "holdings"):
        if fresh == holding:
            return character, fresh
    raise Denied(f"{character} no longer has that.")


@transaction.atomic
def repair(*, holding: Holding, by: User) -> None:
    character, holding = _locked(holding, by)
    if holding.needs_repair:
        with ledger.Books(ledger.Cause(by=by)) as books:
            if cost := repair_cost(holding):
                books.change(character, Account.ZENI, -cost, f"Repaired {holding}")
            else:
                books.note(character, f"Repaired {holding}")
            books.set(holding, needs_repair=False)


@transaction.atomic
def stow(*, holding: Holding, by: User, stowed: bool) -> None:
    """Leave every copy of an item out of fights, or bring them along again."""
    character, holding = _locked(holding, by)
    if holding.gear.kind != GearKind.ITEM:
        raise Denied("Only an item can be put away.")
    if character.holdings.filter(gear=holding.gear, stowed=not stowed).update(stowed=stowed):
        what = f"Put {holding} away" if stowed else f"Took {holding} out again"
        ledger.note(character=character, what=what, cause=ledger.Cause(by=by))


@transaction.atomic
def discard(*, holding: Holding, by: User) -> None:
    character, holding = _locked(holding, by)
    if holding.gear.kind != GearKind.ITEM and not character.is_unbound:
        raise Denied(f"{holding.gear} is part of {character}. Only a GM can take it away.")
    with ledger.Books(ledger.Cause("Thrown away", by)) as books:
        books.remove(holding)
    audit_npc(character, by, f"Took {holding} from")
