from typing import Any

from django import forms

from battles.models import Fight
from battles.services.starting import SIDES
from dragonworld.world.services import outbox


class TermsForm(forms.Form):
    kind = forms.ChoiceField(
        label="Stakes",
        choices=[(Fight.Kind.SPAR, "Friendly spar"), (Fight.Kind.REAL, "Real Challenge")],
        initial=Fight.Kind.SPAR,
        widget=forms.RadioSelect,
        help_text="A spar needs everyone's consent and changes no sheet. A real Challenge starts at once, "
        "between approved characters, and its result reaches their sheets. "
        "In Dragon World, that puts Power Level, belongings and lives at stake.",
    )
    table_dice = forms.BooleanField(
        label="Roll dice at the table",
        required=False,
        help_text="Players roll elsewhere, with Avrae for instance, and enter what they rolled.",
    )
    thread = forms.CharField(
        label="Discord thread",
        required=False,
        max_length=200,
        help_text="Paste a thread's link to have each turn posted there.",
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if not outbox.connected():
            del self.fields["thread"]


class EntranceForm(forms.Form):
    """A character, and the side that they come in on: one that is fighting, or a new one."""

    def __init__(self, *args: Any, character: forms.Field, sides: dict[str, list[str]]) -> None:
        super().__init__(*args)
        choices = [(side, f"With {', '.join(names)}") for side, names in sides.items()]
        choices += [(side, "Against everyone") for side in SIDES if side not in sides][:1]
        self.fields["character"] = character
        self.fields["side"] = forms.ChoiceField(
            choices=choices, widget=forms.RadioSelect, initial=choices[0][0]
        )
