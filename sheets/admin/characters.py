from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from sheets import access
from sheets.models import Character


@admin.register(Character)
class CharacterAdmin(admin.ModelAdmin[Character]):
    """A way to find characters. Editing leads to the GM's edit, so that nothing skips the ledger."""

    list_display = ["name", "owner", "power", "life", "approved", "is_npc"]
    list_filter = ["approved", "life", "is_npc", "is_draft"]
    list_select_related = ["owner"]
    list_per_page = 25
    show_full_result_count = False
    search_fields = ["name", "owner__username"]
    ordering = ["name", "id"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return access.existing()

    @admin.display(description="Power Level", ordering="power_level")
    def power(self, character: Character) -> str:
        return f"{character.power_level:,}" if character.power_level else ""

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (character := self.get_object(request, object_id)):
            raise Http404
        return redirect("character-correct", character.pk, "values")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        return False
