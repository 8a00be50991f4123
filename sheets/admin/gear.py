from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import Fieldset
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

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


@dataclass(frozen=True)
class Untouched:
    """A group of an unbound form. Its markup depends on nothing but its place and its values."""

    number: int
    values: str
    fieldset: Fieldset = field(compare=False)


def markup(number: int, fieldset: Fieldset) -> SafeString:
    context = {"fieldset": fieldset, "heading_level": 2, "prefix": "fieldset", "id_prefix": 0}
    return render_to_string("admin/includes/fieldset.html", context | {"id_suffix": number})


@lru_cache(maxsize=128)
def kept_markup(group: Untouched) -> SafeString:
    """Most groups of most things are blank, and drawing them is most of the page."""
    return markup(group.number, group.fieldset)


def drawn(number: int, fieldset: Fieldset) -> SafeString:
    if fieldset.form.is_bound:
        return markup(number, fieldset)
    values = [fieldset.classes, *(fieldset.form[name].value() for name in fieldset.fields)]  # type: ignore[attr-defined]
    return kept_markup(Untouched(number, repr(values), fieldset))


@admin.register(Gear)
class GearAdmin(Records[Gear]):
    form = GearForm
    list_display = ["name", "kind", "cost", "does", "source"]
    list_filter = ["kind"]
    search_fields = ["name"]
    save_as = True
    change_form_template = "admin/gear.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["fieldsets"] = [drawn(*numbered) for numbered in enumerate(context["adminform"])]
        return super().render_change_form(request, context, *args, **kwargs)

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
