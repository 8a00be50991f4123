"""Lists come a page at a time and are never counted, so a page costs the same however long the list."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest
from msgspec import Meta, Struct
from rest_framework.utils.urls import replace_query_param

from dragonworld.world.rest.reading import Body
from dragonworld.world.rest.writing import shown


class Paging(Body):
    page: Annotated[int, Meta(ge=1, le=100_000)] = 1
    size: Annotated[int, Meta(ge=1, le=100)] = 25


class Search(Paging):
    q: Annotated[str, Meta(max_length=100, description="Words to look for.")] = ""

    def __post_init__(self) -> None:
        self.q = " ".join(self.q.split())


class Page[Item](Struct):
    results: list[Item]
    next: Annotated[str | None, Meta(description="The next page's address, or null on the last.")]


def page_of[Row, Item](
    request: HttpRequest,
    query: Paging,
    rows: QuerySet[Any, Row] | Sequence[Row],
    show: type[Item] | Callable[[Row], Item],
) -> Page[Item]:
    """`show` is a function of one row, or a shape to copy each row into."""
    start = (query.page - 1) * query.size
    found = list(rows[start : start + query.size + 1])
    items = [shown(show, row) if isinstance(show, type) else show(row) for row in found[: query.size]]
    more = len(found) > query.size
    return Page(
        items, replace_query_param(request.build_absolute_uri(), "page", query.page + 1) if more else None
    )
