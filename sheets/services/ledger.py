"""The one way in which a sheet's values change. Each function writes the change and its entry together.

These are bookkeeping only: the caller decides whether the change is allowed.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from django.db import connection, transaction
from django.db.models import Expression, F, QuerySet, Value

from dragonworld.server.queries import compiled, prepared
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.numbers import DIGITS
from sheets.models import COUNTED, Account, Character, Gear, Holding, LedgerEntry
from sheets.services import locks

ENTER = "INSERT INTO sheets_ledgerentry (character_id, account, amount, what, reason, by_id, fight_id)"
MOST_HOLDINGS = 1_000
MOST_DIFFERENT = 100  # as many as the rules take into a fight
MOST = dict.fromkeys(COUNTED, 10**DIGITS - 1) | {
    Account.SKILL_POINTS: 1_000,
    Account.DRAGON_BALLS: 1_000,
    Account.HP_LOST: 1_000_000,
    Account.KI_LOST: 1_000_000,
}


@dataclass(frozen=True)
class Cause:
    """Why a change was made, by whom, and in which fight."""

    reason: str = ""
    by: User | None = None
    fight_id: int | None = None

    @property
    def by_id(self) -> int | None:
        return self.by.pk if self.by else None

    def entry(self, character: Character, account: Account, **fields: object) -> LedgerEntry:
        return LedgerEntry(
            character=character,
            account=account,
            reason=self.reason,
            by=self.by,
            fight_id=self.fight_id,
            **fields,
        )


def change(*, character: Character, account: Account, amount: int, cause: Cause) -> None:
    """Add to a value or take from it, in the database and on the object. Nothing goes below zero."""
    if not amount:
        return
    column, terms = (
        connection.ops.quote_name(account.value),
        {"amount": Decimal(amount), "most": Decimal(MOST[account])},
    )
    with prepared(), connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH changed AS (
                UPDATE sheets_character SET {column} = {column} + %(amount)s
                WHERE id = %(id)s AND {column} + %(amount)s BETWEEN 0 AND %(most)s RETURNING id, {column}
            ), entered AS (
                {ENTER} SELECT id, %(account)s, %(amount)s, '', %(reason)s, %(by)s, %(fight)s FROM changed
            )
            SELECT {column} FROM changed
            """,
            terms
            | {
                "id": character.pk,
                "account": account.value,
                "reason": cause.reason,
                "by": cause.by_id,
                "fight": cause.fight_id,
            },
        )
        if changed := cursor.fetchone():
            setattr(character, account.value, int(changed[0]))
            return
    if amount > 0:
        raise Denied(f"{account.label} cannot pass {MOST[account]:,}.")
    has = Character.objects.values_list(account.value, flat=True).get(pk=character.pk)
    raise Denied(f"{character} has {has:,} {account.label}, which is {-amount - has:,} too few.")


def open_books(*, character: Character, starting: Mapping[Account, int], by: User) -> None:
    """Save a new character with the values that they start with."""
    for account, amount in starting.items():
        if amount > MOST[account]:
            raise Denied(f"{account.label} cannot pass {MOST[account]:,}.")
        setattr(character, account.value, amount)
    cause = Cause("Starting values", by)
    with transaction.atomic(savepoint=False):
        character.save()
        entries = [cause.entry(character, account, amount=n) for account, n in starting.items() if n]
        LedgerEntry.objects.bulk_create(
            [Cause(by=by).entry(character, Account.NOTE, what="Created"), *entries]
        )


@transaction.atomic
def set_to(*, character: Character, account: Account, value: int, cause: Cause) -> None:
    old = getattr(locks.lock(character), account.value)
    setattr(character, account.value, old)
    change(character=character, account=account, amount=value - old, cause=cause)


@transaction.atomic
def transfer(*, giver: Character, taker: Character, account: Account, amount: int, cause: Cause) -> None:
    change(character=giver, account=account, amount=-amount, cause=cause)
    change(character=taker, account=account, amount=amount, cause=cause)


def change_all(
    *, characters: QuerySet[Character], account: Account, amount: int | Expression, cause: Cause
) -> int:
    """Change many sheets in one statement, and say how many. `amount` may be, say, `-F("hp_lost")`."""
    delta = Value(amount) if isinstance(amount, int) else amount
    due = characters.annotate(who=F("pk"), delta=delta).exclude(delta=0).order_by("pk")
    with transaction.atomic(), connection.cursor() as cursor:
        select, params = (
            due.select_for_update(no_key=True, of=["self"]).values("who", "delta").query.sql_with_params()
        )
        column = connection.ops.quote_name(account.value)
        cursor.execute(
            f"""
            WITH due AS MATERIALIZED ({select}), changed AS (
                UPDATE sheets_character SET {column} = {column} + delta FROM due WHERE id = who
            )
            {ENTER} SELECT who, %s, delta, '', %s, %s, %s FROM due
            """,
            [*params, account.value, cause.reason, cause.by_id, cause.fight_id],
        )
        return int(cursor.rowcount)


def note(*, character: Character, what: str, cause: Cause) -> None:
    """Record a change that is not a number, such as a rank bought or a limb healed."""
    note_all(notes=[(character, what)], cause=cause)


def note_all(*, notes: list[tuple[Character, str]], cause: Cause) -> None:
    entries = [cause.entry(character, Account.NOTE, what=what[:300]) for character, what in notes]
    LedgerEntry.objects.bulk_create(entries, batch_size=2_000)


def grant_all(*, character: Character, things: Mapping[Gear, int], cause: Cause) -> list[Holding]:
    _require_room(character, things)
    with transaction.atomic(savepoint=False):
        LedgerEntry.objects.bulk_create(
            cause.entry(character, Account.GEAR, gear=gear, amount=count) for gear, count in things.items()
        )
        return Holding.objects.bulk_create(
            Holding(character=character, gear=gear) for gear in Counter(things).elements()
        )


def grant(*, character: Character, gear: Gear, count: int = 1, cause: Cause) -> list[Holding]:
    return grant_all(character=character, things={gear: count}, cause=cause)


@transaction.atomic
def remove(*, holding: Holding, cause: Cause) -> None:
    deleted, _ = Holding.objects.filter(pk=holding.pk, character=holding.character).delete()
    if not deleted:
        raise Denied(f"{holding.character} no longer has that {holding.gear}.")
    cause.entry(holding.character, Account.GEAR, gear=holding.gear, amount=-1).save()


@transaction.atomic
def hand_over(*, holding: Holding, taker: Character, cause: Cause) -> None:
    """Move one thing as it is, damage included."""
    giver = holding.character
    _require_room(taker, {holding.gear: 1})
    if not Holding.objects.filter(pk=holding.pk, character=giver).update(character=taker, stowed=False):
        raise Denied(f"{giver} no longer has that {holding.gear}.")
    holding.character, holding.stowed = taker, False
    LedgerEntry.objects.bulk_create(
        cause.entry(character, Account.GEAR, gear=holding.gear, amount=amount)
        for character, amount in ((giver, -1), (taker, 1))
    )


@compiled
def _held(character_id: int) -> QuerySet[Holding, int]:
    return Holding.objects.filter(character=character_id).values_list("gear", flat=True)


def _require_room(character: Character, things: Mapping[Gear, int]) -> None:
    held = _held(character.pk)
    kinds = {*held, *(gear.pk for gear in things)}
    if len(held) + sum(things.values()) > MOST_HOLDINGS or len(kinds) > MOST_DIFFERENT:
        raise Denied(f"{character} can hold {MOST_HOLDINGS:,} things at most, of {MOST_DIFFERENT} kinds.")
