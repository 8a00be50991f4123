from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from dragonworld.rules.dragon_world.gear import GEAR_ASKS
from dragonworld.world.admin_site import Records
from dragonworld.world.models import User
from dragonworld.world.numbers import short
from sheets.answers import effects_in_words
from sheets.forms.gear import GearForm
from sheets.models import Gear
from sheets.services import gear as gear_service

GROUPS = {
    "Power Level": ["multiplier", "stacking", "permanent", "least_power", "power_percent"],
    "Using it": ["activated", "ki", "sustain", "turns", "uses", "consumable", "repair"],
    "Attack and damage": ["attack", "damage", "damage_dice", "effect", "applies_to", "crit_range"],
    "Defense": ["defense", "dr", "temp_hp"],
    "Healing": ["heal", "restore_ki", "cures", "hp_per_turn", "ki_per_turn"],
    "Techniques that it grants without a slot": ["grants"],
}
# Whatever the rules ask beyond those.
GROUPS["What it counts as"] = [
    a.name for a in GEAR_ASKS if not any(a.name in names for names in GROUPS.values())
]


@admin.register(Gear)
class GearAdmin(Records[Gear]):
    form = GearForm
    list_display = ["name", "kind", "cost", "does", "source"]
    list_filter = ["kind"]
    search_fields = ["name"]
    save_as = True

    def get_fieldsets(self, request: HttpRequest, obj: Gear | None = None) -> Any:
        """A group starts folded unless it is in use, so that a plain item is a short form."""
        used = set(obj.effects) if obj else {"multiplier"}
        return [
            (None, {"fields": ["name", "kind", "description", "price", "is_open", "is_sample"]}),
            *(
                (title, {"fields": names, "classes": [] if used.intersection(names) else ["collapse"]})
                for title, names in GROUPS.items()
            ),
        ]

    @admin.display(description="Price", ordering="price")
    def cost(self, gear: Gear) -> str:
        return "" if gear.price is None else f"{short(gear.price)}z"

    @admin.display(description="Source", ordering="is_sample")
    def source(self, gear: Gear) -> str:
        return "Sample" * gear.is_sample

    @admin.display(description="What it does")
    def does(self, gear: Gear) -> str:
        return gear.description or "; ".join(f"{label}: {value}" for label, value in effects_in_words(gear))

    def save_model(self, request: HttpRequest, obj: Gear, form: Any, change: bool) -> None:
        assert isinstance(request.user, User)
        gear_service.save(gear=obj, by=request.user)

    def delete_model(self, request: HttpRequest, obj: Gear) -> None:
        assert isinstance(request.user, User)
        gear_service.delete(gear=obj, by=request.user)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Gear]) -> None:
        for gear in queryset:
            self.delete_model(request, gear)
