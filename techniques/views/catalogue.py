"""The catalogue and the rulings. Neither changes while the site runs, so their parts are rendered once."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from dragonworld.rules.dragon_world.rulings import rulings
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.context import frame_of
from dragonworld.world.roles import Request
from dragonworld.world.services import worlds
from techniques.catalogue import Entry, entries, groups, search


@require_safe
@vary_on_headers("HX-Request")
def catalogue(request: Request) -> HttpResponse:
    """It is Dragon World's, so a world without that game starts at the builder."""
    offered = worlds.offered_games(frame_of(request).world)
    if DEFAULT_GAME not in offered and any(game.technique_asks for game in offered.values()):
        return redirect("technique-new")
    context = listing(request.GET, lambda entry: [_card(entry.slug)]) | {
        "credit": games()[DEFAULT_GAME].credit
    }
    return render(request, f"techniques/catalogue.html{'#results' * bool(request.htmx)}", context)


def listing(asked: QueryDict, cards: Callable[[Entry], list[str]]) -> dict[str, Any]:
    """The entries that a search form asks for, each as its rendered `cards`, under their headings."""
    query, group = asked.get("q", "").strip(), asked.get("group", "")
    sections = defaultdict(list)
    for found in search(query, group):
        for card in cards(found):
            sections["Results" if query else found.group].append(card)
    return {
        "query": query,
        "group": group,
        "groups": groups(),
        "count": sum(map(len, sections.values())),
        "sections": [(title, mark_safe("".join(under))) for title, under in sections.items()],
    }


@require_safe
def entry(request: Request, slug: str) -> HttpResponse:
    if slug not in entries():
        raise Http404
    found = entries()[slug]
    return render(
        request, "techniques/entry.html", {"entry": found, "cited": [rulings()[k] for k in found.rulings]}
    )


@require_safe
def all_rulings(request: Request) -> HttpResponse:
    return render(request, "techniques/rulings.html", {"sections": _rulings()})


@cache
def _card(slug: str) -> SafeString:
    return render_to_string("techniques/entry.html#card", {"entry": entries()[slug]})


@cache
def _rulings() -> SafeString:
    sections = [(title, list(under)) for title, under in groupby(rulings().values(), lambda r: r.section)]
    return render_to_string("techniques/rulings.html#sections", {"sections": sections})
