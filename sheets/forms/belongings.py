from typing import Any

from django import forms

from dragonworld.world.forms.fields import WholeNumberField
from sheets.forms.fields import CharacterField, GearField
from sheets.models import Character, GearKind, Holding
from sheets.services import ledger, mystic


def holdings_field(label: str, holdings: list[Holding]) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=[
            (held.pk, f"{held} (needs repair)" if held.needs_repair else str(held)) for held in holdings
        ],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those is no longer there."},
    )


class PurchaseForm(forms.Form):
    gear = GearField()
    count = WholeNumberField(min_value=1, max_value=ledger.MOST_HOLDINGS, required=False)
    expected = WholeNumberField(required=False)


class GiftForm(forms.Form):
    to = CharacterField()
    zeni = WholeNumberField(required=False)
    dragon_balls = WholeNumberField(label="Dragon Balls", required=False)

    def __init__(self, *args: Any, character: Character) -> None:
        super().__init__(*args)
        self.fields["zeni"].help_text = f"{character} has {character.zeni:,}."
        if not character.dragon_balls and not self.data.get("dragon_balls"):
            del self.fields["dragon_balls"]
        items = list(character.holdings.filter(gear__kind=GearKind.ITEM).select_related("gear"))
        if items or "things" in self.data:
            self.fields["things"] = holdings_field("Items", items)
        self.fields["note"] = forms.CharField(label="Message", max_length=200, required=False)


class AwakeningForm(forms.Form):
    to = CharacterField(label="Whose potential")


class MaterializationForm(forms.Form):
    gear = GearField(mystic.materializable(), label="Item")
