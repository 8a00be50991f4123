"""Writing many rows at once, in prepared statements whose text does not depend on how many there are.

The rows travel as one JSON value, which takes a third of the time of `bulk_create` and a seventh of
`bulk_update`'s. So their values must be plain, and nothing cascades.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, Self

from django.db import connection, transaction
from django.db.models import Model

from dragonworld.server.queries import EACH_ID, prepared


def run(sql: str, *values: object, **named: object) -> list[tuple[Any, ...]]:
    with prepared(), connection.cursor() as cursor:
        cursor.execute(sql, named or values)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.rowcount and cursor.pgresult.nfields else []


def as_json(value: object) -> str:
    return json.dumps(value, default=datetime.isoformat)


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


@cache
def _inserting(model: type[Model]) -> tuple[str, list[str], list[str]]:
    table, made = model._meta.db_table, [field.attname for field in model._meta.db_returning_fields]
    given = [field.attname for field in model._meta.concrete_fields if field.attname not in made]
    rows = f"SELECT {_listed(given)} FROM json_populate_recordset(NULL::{table}, %s)"
    return f"INSERT INTO {table} ({_listed(given)}) {rows} RETURNING {_listed(made)}", given, made


def insert(rows: Sequence[Model]) -> None:
    """Save new rows of one model, and give them their ids."""
    if not rows:
        return
    sql, given, made = _inserting(type(rows[0]))
    for row in rows:
        row._prepare_related_fields_for_save("insert")  # type: ignore[attr-defined]
    sent = as_json([{name: getattr(row, name) for name in given} for row in rows])
    for row, values in zip(rows, run(sql, sent), strict=True):
        vars(row).update(zip(made, values, strict=True))
        row._state.adding, row._state.db = False, connection.alias


class Batch:
    """Writes to any rows, made as its `with` block ends: a statement for each table and kind of write.

    Deletions go first and additions last, with the tables in the order in which they came up.
    """

    def __init__(self) -> None:
        self._dropped: dict[type[Model], list[int]] = defaultdict(list)
        self._changed: dict[type[Model], dict[int, dict[str, object]]] = defaultdict(dict)
        self._added: dict[type[Model], list[Model]] = defaultdict(list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if not error:
            with transaction.atomic(savepoint=False):
                self._write()

    def add(self, row: Model) -> None:
        self._added[type(row)].append(row)

    def drop(self, row: Model) -> None:
        if row.pk:
            self._dropped[type(row)].append(row.pk)
        else:
            self._added[type(row)].remove(row)

    def set(self, row: Model, **values: object) -> None:
        for name, value in values.items():
            setattr(row, name, value)
        self.keep(row, *values)

    def keep(self, row: Model, *fields: str) -> None:
        """Write these fields as they stand now."""
        if row.pk and fields:
            columns = (row._meta.get_field(name).attname for name in fields)  # type: ignore[union-attr]
            self._changed[type(row)].setdefault(row.pk, {}).update({c: getattr(row, c) for c in columns})

    def _write(self) -> None:
        for model, ids in self._dropped.items():
            run(f"DELETE FROM {model._meta.db_table} WHERE id IN ({EACH_ID})", ids)
        for model, changes in self._changed.items():
            columns = _listed(sorted({*values for values in changes.values()}))
            run(
                f"UPDATE {model._meta.db_table} AS kept SET ({columns}) = "
                f"(SELECT {columns} FROM jsonb_populate_record(kept, %s::jsonb -> kept.id::text)) "
                f"WHERE id IN ({EACH_ID})",
                as_json(changes),
                list(changes),
            )
        for rows in self._added.values():
            insert(rows)
        for written in (self._dropped, self._changed, self._added):
            written.clear()
