from typing import Any

from django import forms

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.gear import GEAR_ASKS
from dragonworld.world.errors import Denied
from dragonworld.world.forms.asks import field_for
from dragonworld.world.forms.fields import WholeNumberField
from sheets.models import Gear
from sheets.services import gear as gear_service


class GearDetails(forms.ModelForm[Gear]):
    price = WholeNumberField(
        required=False,
        max_value=10**15,
        help_text="In Zeni, at the Market. With no price, players have to ask a GM for it.",
    )
    grants = forms.MultipleChoiceField(
        label="Techniques",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=lambda: sorted(
            (slug, entry.name) for slug, entry in CATALOGUE.items() if entry.kind != "Fundamental"
        ),
    )

    class Meta:
        model = Gear
        fields = ["name", "kind", "description", "price", "is_open", "is_sample"]
        widgets = {"kind": forms.RadioSelect, "description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial |= self.instance.effects
        for ask in GEAR_ASKS:
            self.fields[ask.name].required = False  # A blank stands for the default.

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> dict[str, Any]:
        super().clean()  # Without it, the model's constraints go unchecked.
        data = self.cleaned_data
        if not self.errors:
            answers = {ask.name: data[ask.name] for ask in GEAR_ASKS if data[ask.name] not in (None, "")}
            try:
                gear_service.require_kind(self.instance, data["kind"])
                self.instance.effects = gear_service.effects_of(data["kind"], answers, data["grants"])
            except Denied as denied:
                self.add_error(denied.field, denied.reason)
        return data


GearForm = type("GearForm", (GearDetails,), {ask.name: field_for(ask) for ask in GEAR_ASKS})
