"""What the apps' `api` packages are made with. A call is a typed function, which is also its schema.

    @api.post("characters/<int:character_id>/purchases/")
    def buy(request: PlayerRequest, character_id: int, body: Purchase) -> None: ...

The type of `request` says who may call, `body` is read from JSON and `query` from the address.
"""

from dragonworld.world.rest.callers import account_of
from dragonworld.world.rest.calls import GmRequest, Section
from dragonworld.world.rest.paging import Page, Paging, Search, page_of
from dragonworld.world.rest.reading import (
    Answers,
    Body,
    Id,
    Positive,
    Whole,
    answers_to,
    by_id,
    given,
    require_valid,
)
from dragonworld.world.rest.writing import Big, shown

__all__ = [
    "Answers",
    "Big",
    "Body",
    "GmRequest",
    "Id",
    "Page",
    "Paging",
    "Positive",
    "Search",
    "Section",
    "Whole",
    "account_of",
    "answers_to",
    "by_id",
    "given",
    "page_of",
    "require_valid",
    "shown",
]
