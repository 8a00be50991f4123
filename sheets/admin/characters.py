from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html_join

from dragonworld.world.paging import paged
from dragonworld.world.sent import words_in
from dragonworld.world.templatetags.world import big
from sheets import access
from sheets.loading import load
from sheets.models import GONE, Character, Life

PLAYED = Q(is_npc=False, is_draft=False)
SHOWN = {
    "": ("Everyone", Q()),
    "unapproved": ("Not yet approved", PLAYED & Q(approved=False, life=Life.ALIVE)),
    "playing": ("In play", PLAYED & Q(approved=True, life=Life.ALIVE)),
    "dead": ("Dead", Q(life__in=[Life.SLAIN, Life.DEAD])),
    "gone": ("Gone", Q(life__in=GONE)),
    "npcs": ("NPCs", Q(is_npc=True)),
    "drafts": ("Drafts", Q(is_draft=True)),
}
ROW = (
    '<tr><td><a href="{}/change/"><bdi>{}</bdi></a><br><bdi class="small muted">{}</bdi></td>'
    "<td>{}</td><td>{}</td></tr>"
)
LIVES = dict(Life.choices)


def standing(character: Character) -> str:
    if character.life != Life.ALIVE:
        return LIVES[character.life]
    if character.is_unbound:
        return "NPC" if character.is_npc else "Draft"
    return "Approved" if character.approved else "Not yet approved"


@admin.register(Character)
class CharacterAdmin(admin.ModelAdmin[Character]):
    """A way to find characters. Editing leads to the GM's edit, so that nothing skips the ledger."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return access.existing()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The stock list would count every character for each page."""
        show = request.GET.get("show", "") if request.GET.get("show") in SHOWN else ""
        search, by_power = words_in(request.GET), request.GET.get("by") == "power"
        found = access.matching(access.existing().filter(SHOWN[show][1]), search)
        found = found.only("name", "owner", "power_level", "life", "approved", "is_npc", "is_draft")
        page = paged(request, found.order_by("-power_level" if by_power else "name", "pk"))
        load(page.rows, "owner")
        cells = (
            (c.pk, c, c.owner or "", big(c.power_level) if c.power_level else "", standing(c)) for c in page
        )
        context = {"page": page, "rows": format_html_join("", ROW, cells), "search": search}
        context |= {"show": show, "by_power": by_power, "shown": SHOWN.items()}
        return render(request, "admin/characters.html", context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (character := self.get_object(request, object_id)):
            raise Http404
        return redirect("character-correct", character.pk, "values")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        return False
