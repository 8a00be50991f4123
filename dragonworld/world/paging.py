"""Paging without a count, so a page costs one query however long the list is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from dragonworld.world.sent import number_in


@dataclass(frozen=True)
class Page[Row]:
    rows: list[Row]
    number: int
    has_next: bool

    @property
    def has_previous(self) -> bool:
        return self.number > 1

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def paged[Row](request: HttpRequest, rows: QuerySet[Any, Row] | Sequence[Row], size: int = 25) -> Page[Row]:
    """The page that `?page=` names. Anything but a page's number gives the first."""
    number = number_in(request.GET, "page") or 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number, len(found) > size)
