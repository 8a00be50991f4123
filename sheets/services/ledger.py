"""The one way in which a sheet's values change: each change is written together with its entry.

This is bookkeeping only. The caller locks the characters, and decides whether the change is allowed.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import connection, transaction
from django.db.models import Expression, F, QuerySet
from django.db.models.functions import Least

from dragonworld.server.queries import EACH_ID
from dragonworld.server.rows import Batch, as_json, run
from dragonworld.world.errors import Denied
from dragonworld.world.models import User, World
from dragonworld.world.models.fields import HugeIntegerField
from dragonworld.world.numbers import DIGITS
from dragonworld.world.services import worlds
from sheets.loading import PART_OF, rows_of
from sheets.models import COUNTED, Account, Activity, Character, Gear, Holding, LedgerEntry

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


class Books(Batch):
    """Changes to locked characters, written as the `with` block ends, in as few queries for many as for one.

    Each shows on the characters at once, and so counts against the next. One that is refused changes nothing,
    and the others can go on. A `why` stands in for the cause's reason.
    """

    def __init__(self, cause: Cause) -> None:
        super().__init__()
        self.cause = cause
        self.entries: list[LedgerEntry] = []
        self._moved: dict[int, Counter[str]] = defaultdict(Counter)

    @cached_property
    def world(self) -> World:
        return worlds.current()

    def note(self, character: Character, what: str, why: str | None = None) -> None:
        """Record a change that is not a number, such as a rank bought or a limb healed."""
        self._enter(character, Account.NOTE, why, what=what[:300])

    def change(self, character: Character, account: Account, amount: int, why: str | None = None) -> None:
        """Add to a value or take from it. Nothing goes below zero."""
        if not amount:
            return
        has = getattr(character, account)
        if has + amount < 0:
            raise Denied(f"{character} has {has:,} {account.label}, which is {-amount - has:,} too few.")
        if amount > 0 and has + amount > MOST[account]:
            raise Denied(f"{account.label} cannot pass {MOST[account]:,}.")
        setattr(character, account, has + amount)
        if character.pk:
            self._moved[character.pk][account.value] += amount
        self._enter(character, account, why, amount=amount)

    def set_to(self, character: Character, account: Account, value: int) -> None:
        self.change(character, account, value - getattr(character, account))

    def transfer(self, giver: Character, taker: Character, account: Account, amount: int) -> None:
        self.change(giver, account, -amount)
        self.change(taker, account, amount)

    def grant(
        self, character: Character, gear: Gear, count: int = 1, why: str | None = None
    ) -> list[Holding]:
        _require_room(character, gear, count)
        made = [Holding(character=character, gear=gear) for _ in range(count)]
        for holding in made:
            self.add(holding)
        self._enter(character, Account.GEAR, why, gear=gear, amount=count)
        return made

    def remove(self, holding: Holding, why: str | None = None) -> None:
        _require_held(holding)
        self.drop(holding)
        self._enter(holding.character, Account.GEAR, why, gear=holding.gear, amount=-1)

    def hand_over(self, holding: Holding, taker: Character) -> None:
        """Move one thing as it is, damage included."""
        _require_held(holding)
        _require_room(taker, holding.gear, 1)
        for character, amount in ((holding.character, -1), (taker, 1)):
            self._enter(character, Account.GEAR, None, gear=holding.gear, amount=amount)
        rows_of(holding.character, "holdings").remove(holding)
        rows_of(taker, "holdings").append(holding)
        self.set(holding, character=taker, stowed=False)

    def add(self, row: Any) -> None:
        super().add(row)
        if part := PART_OF.get(type(row)):
            rows_of(row.character, part).append(row)

    def drop(self, row: Any) -> None:
        super().drop(row)
        if part := PART_OF.get(type(row)):
            rows_of(row.character, part).remove(row)
        elif isinstance(row, Activity):
            row.character._state.fields_cache["activity"] = None

    def _enter(self, character: Character, account: Account, why: str | None, **fields: object) -> None:
        entry = LedgerEntry(
            character=character,
            account=account,
            reason=self.cause.reason if why is None else why,
            by=self.cause.by,
            fight_id=self.cause.fight_id,
            **fields,
        )
        self.entries.append(entry)
        self.add(entry)

    def _write(self) -> None:
        super()._write()
        if accounts := sorted({*moved for moved in self._moved.values()}):
            # Added to what is stored, so that the entries add up whatever the characters in hand say.
            sums = (f"{a} = {a} + coalesce((moved -> id::text ->> '{a}')::numeric, 0)" for a in accounts)
            run(
                f"UPDATE sheets_character SET {', '.join(sums)} FROM (SELECT %s::jsonb AS moved) AS given "
                f"WHERE id IN ({EACH_ID})",
                as_json(self._moved),
                list(self._moved),
            )
            self._moved.clear()


def _require_held(holding: Holding) -> None:
    if holding not in rows_of(holding.character, "holdings"):
        raise Denied(f"{holding.character} no longer has that {holding.gear}.")


def _require_room(character: Character, gear: Gear, count: int) -> None:
    held = rows_of(character, "holdings")
    kinds = {gear.pk, *(holding.gear_id for holding in held)}
    if len(held) + count > MOST_HOLDINGS or len(kinds) > MOST_DIFFERENT:
        raise Denied(f"{character} can hold {MOST_HOLDINGS:,} things at most, of {MOST_DIFFERENT} kinds.")


def note(*, character: Character, what: str, cause: Cause) -> None:
    with Books(cause) as books:
        books.note(character, what)


def change_all(
    *, characters: QuerySet[Character], account: Account, amount: int | Expression, cause: Cause
) -> int:
    """Change many sheets without reading them, and say how many. `amount` may be, say, `-F("hp_lost")`.

    A gain stops at the account's limit, so that one full sheet cannot hold up the rest.
    """
    delta = Least(amount, MOST[account] - F(account.value), output_field=HugeIntegerField())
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
            [*params, account.value, cause.reason, cause.by_id, cause.fight_id],
        )
        return int(cursor.rowcount)
