from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from dragonworld.world.admin_site import Records
from dragonworld.world.numbers import short
from sheets import access
from sheets.models import Character


@admin.register(Character)
class CharacterAdmin(Records[Character]):
    """A way to find characters. Editing leads to the GM's edit, so that nothing skips the ledger."""

    list_display = ["name", "owner", "power", "life", "standing"]
    list_filter = ["approved", "life", "is_npc", "is_draft"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    ordering = ["name", "id"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return access.existing()

    @admin.display(description="Power Level", ordering="power_level")
    def power(self, character: Character) -> str:
        return short(character.power_level) if character.power_level else ""

    @admin.display(description="Standing", ordering="approved")
    def standing(self, character: Character) -> str:
        if character.is_unbound:
            return "NPC" if character.is_npc else "Draft"
        return "Approved" if character.approved else "Not yet approved"

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (character := self.get_object(request, object_id)):
            raise Http404
        return redirect("character-correct", character.pk, "values")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        return False
