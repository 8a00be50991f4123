"""The one way in which a sheet's values change. Each function writes the change and its entry together.

These are bookkeeping only: the caller decides whether the change is allowed.
"""

from dataclasses import dataclass

from django.db import connection, transaction
from django.db.models import Expression, F, QuerySet, Value

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.numbers import DIGITS
from sheets.models import COUNTED, Account, Character, Gear, Holding, LedgerEntry
from sheets.services import locks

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

    def entry(self, character: Character, account: Account, **fields: object) -> LedgerEntry:
        return LedgerEntry(
            character=character,
            account=account,
            reason=self.reason,
            by=self.by,
            fight_id=self.fight_id,
            **fields,
        )


def _locked_value(character: Character, account: Account) -> int:
    return int(getattr(locks.lock(character), account.value))


def _write(character: Character, account: Account, old: int, new: int, cause: Cause) -> None:
    if new < 0:
        raise Denied(f"{character} has {old:,} {account.label}, which is {-new:,} too few.")
    if new > MOST[account]:
        raise Denied(f"{account.label} cannot pass {MOST[account]:,}.")
    if new != old:
        Character.objects.filter(pk=character.pk).update(**{account.value: new})
        cause.entry(character, account, amount=new - old).save()
    setattr(character, account.value, new)


@transaction.atomic
def change(*, character: Character, account: Account, amount: int, cause: Cause) -> None:
    """Add to a value or take from it, in the database and on the object. Nothing goes below zero."""
    old = _locked_value(character, account)
    _write(character, account, old, old + amount, cause)


@transaction.atomic
def set_to(*, character: Character, account: Account, value: int, cause: Cause) -> None:
    _write(character, account, _locked_value(character, account), value, cause)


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
            INSERT INTO sheets_ledgerentry (character_id, account, amount, what, reason, by_id, fight_id)
            SELECT who, %s, delta, '', %s, %s, %s FROM due
            """,
            [*params, account.value, cause.reason, cause.by.pk if cause.by else None, cause.fight_id],
        )
        return int(cursor.rowcount)


def note(*, character: Character, what: str, cause: Cause) -> None:
    """Record a change that is not a number, such as a rank bought or a limb healed."""
    note_all(notes=[(character, what)], cause=cause)


def note_all(*, notes: list[tuple[Character, str]], cause: Cause) -> None:
    entries = [cause.entry(character, Account.NOTE, what=what[:300]) for character, what in notes]
    LedgerEntry.objects.bulk_create(entries, batch_size=2_000)


@transaction.atomic
def grant(*, character: Character, gear: Gear, count: int = 1, cause: Cause) -> list[Holding]:
    _require_room(character, gear, count)
    cause.entry(character, Account.GEAR, gear=gear, amount=count).save()
    return Holding.objects.bulk_create(Holding(character=character, gear=gear) for _ in range(count))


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
    _require_room(taker, holding.gear, 1)
    if not Holding.objects.filter(pk=holding.pk, character=giver).update(character=taker, stowed=False):
        raise Denied(f"{giver} no longer has that {holding.gear}.")
    holding.character, holding.stowed = taker, False
    LedgerEntry.objects.bulk_create(
        cause.entry(character, Account.GEAR, gear=holding.gear, amount=amount)
        for character, amount in ((giver, -1), (taker, 1))
    )


def _require_room(character: Character, gear: Gear, count: int) -> None:
    held = list(Holding.objects.filter(character=character).values_list("gear", flat=True))
    if len(held) + count > MOST_HOLDINGS or len({*held, gear.pk}) > MOST_DIFFERENT:
        raise Denied(f"{character} can hold {MOST_HOLDINGS:,} things at most, of {MOST_DIFFERENT} kinds.")
