"""The list of fights, and the panels on Home."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles import listings
from battles.actors import actor_of
from battles.models import Fight
from battles.screen.tiles import TILE, tiles_html
from dragonworld.world.paging import paged
from dragonworld.world.sent import number_in

TABS = {"": "All", "live": "Live", "finished": "Finished", "mine": "Mine"}
PER_PAGE = 12


def fights(request: HttpRequest) -> HttpResponse:
    user = actor_of(request).user
    tabs = {key: label for key, label in TABS.items() if user or key != "mine"}
    show = asked if (asked := request.GET.get("show", "")) in tabs else ""
    character_id = number_in(request.GET, "character") or None
    pages = {
        status: paged(
            request,
            listings.public(
                status=status, user=user if show == "mine" else None, character_id=character_id
            ).values(*TILE),
            PER_PAGE,
        )
        for status in ("live", "finished")
        if show in (status, "", "mine")
    }
    sections = dict(zip(pages, tiles_html(*(page.rows for page in pages.values())), strict=True))
    context = {"tabs": tabs, "show": show, "sections": sections, "character_id": character_id}
    longest = max(pages.values(), key=lambda page: page.has_next)
    return render(request, "battles/fights.html", context | {"page": longest})


def waiting_panel(request: HttpRequest) -> dict[str, Any] | None:
    user = actor_of(request).user
    if user is None:
        return None
    duties = listings.duties(user)
    return {
        "due": [duty for duty in duties if duty.asks],
        "others": [duty for duty in duties if not duty.asks],
    }


def live_panel(request: HttpRequest) -> dict[str, Any] | None:
    [tiles] = tiles_html(list(listings.public(status=Fight.Status.LIVE).values(*TILE)[:3]))
    return {"tiles": tiles} if tiles else None
