"""Queries that are compiled and planned once. For a short query, either costs more than running it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.postgresql.base import ServerBindingCursor
from django.db.models import Expression, Field, QuerySet
from django.db.models.expressions import RawSQL

# The inner SELECT hides the list's length. A planner that saw it would plan afresh for every short list.
EACH_ID = "SELECT unnest((SELECT %s::bigint[]))"


class Blank(Expression):
    """Stands for one argument while a queryset is built."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def among(ids: Any) -> RawSQL:
    """`filter(pk__in=among(ids))`, where `ids` is an argument of a compiled query: a list of integers."""
    return RawSQL(EACH_ID, [ids])


def among_texts(texts: Any) -> RawSQL:
    return RawSQL(EACH_ID.replace("bigint", "text"), [texts])


def _bind_on_server(execute: Any, sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    wrapper = context["cursor"]
    wrapper.cursor.close()
    wrapper.cursor = ServerBindingCursor(context["connection"].connection)  # type: ignore[call-arg]
    return execute(sql, params, many, context)


def prepared() -> AbstractContextManager[None]:
    """Postgres keeps the plan of each statement that runs in this block. Their text must not vary."""
    return connections[DEFAULT_DB_ALIAS].execute_wrapper(_bind_on_server)


def compiled[**Arguments, Row](
    build: Callable[Arguments, QuerySet[Any, Row]],
) -> Callable[Arguments, list[Row]]:
    """Makes a function that returns a queryset into one that returns its rows.

    The function runs once, on blanks. So it may use its arguments only as values in filters, never to
    branch. They must be plain (ids, text, times; None equals nothing), and the clock must be one of them.
    """
    names = list(signature(build).parameters)

    @cache
    def plan() -> tuple[Any, ...]:
        queryset = build(*map(Blank, names))  # type: ignore[arg-type, call-arg]
        compiler = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        statement = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        compiler.get_converters = lambda expressions: converters
        return queryset, compiler, *statement

    @wraps(build)
    def rows(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        queryset, compiler, sql, blanks = plan()
        given = dict(zip(names, args, strict=False), **kwargs)
        values = [given[value.name] if isinstance(value, Blank) else value for value in blanks]
        # Django still runs the SQL and makes the rows, with this thread's connection.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, values)
        queryset.query.get_compiler = lambda *_, **__: compiler
        with prepared():
            return list(queryset)

    return rows
