from django.http import Http404, HttpRequest
from msgspec import Struct

from dragonworld.rules.dragon_world.rulings import Ruling, rulings
from dragonworld.rules.errors import no_such
from dragonworld.world.errors import Denied
from dragonworld.world.rest import Page, Paging, Search, Section, page_of
from techniques import catalogue

api = Section("Catalogue", "Dragon World's techniques, parts, Statuses and perks, and the site's rulings.")


class CatalogueEntry(Struct):
    slug: str
    name: str
    group: str
    text: str
    facts: dict[str, str]
    tags: tuple[str, ...]
    rulings: tuple[str, ...]


class CatalogueFilter(Search):
    group: str = ""


def _entry(found: catalogue.Entry) -> CatalogueEntry:
    return CatalogueEntry(
        found.slug, found.name, found.group, found.text, dict(found.facts), found.tags, found.rulings
    )


@api.get("catalogue/")
def search_catalogue(request: HttpRequest, query: CatalogueFilter) -> Page[CatalogueEntry]:
    """Search the catalogue.

    `group` is a group's name as a slug, such as `defense` or `main-effect`.
    """
    if query.group and query.group not in catalogue.groups():
        raise Denied(f"There is {no_such('group', query.group, catalogue.groups())}", "group")
    return page_of(request, query, catalogue.search(query.q, query.group), _entry)


@api.get("catalogue/<slug:slug>/")
def get_catalogue_entry(request: HttpRequest, slug: str) -> CatalogueEntry:
    """One entry."""
    if slug not in catalogue.entries():
        raise Http404
    return _entry(catalogue.entries()[slug])


@api.get("rulings/")
def list_rulings(request: HttpRequest, query: Paging) -> Page[Ruling]:
    """What the site does where the book is unclear."""
    return page_of(request, query, list(rulings().values()), Ruling)


@api.get("rulings/<slug:key>/")
def get_ruling(request: HttpRequest, key: str) -> Ruling:
    """One ruling, such as R54."""
    if key.upper() not in rulings():
        raise Http404
    return rulings()[key.upper()]
