from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from sheets.forms.fields import CharacterField
from sheets.models import Character
from sheets.models.character import LONGEST_NAME


class HeirForm(forms.Form):
    NEW, IN_PLAY, NOBODY = "new", "in-play", "nobody"

    name = forms.CharField(label="The new character's name", max_length=LONGEST_NAME, required=False)

    def __init__(self, *args: Any, newcomers: Iterable[Character], retiring: bool) -> None:
        super().__init__(*args)
        self.built = {str(character.pk): character for character in newcomers}
        choices = [
            (self.NEW, "A new character"),
            *((pk, f"{c}, your new build") for pk, c in self.built.items()),
        ]
        if retiring:
            choices += [(self.IN_PLAY, "A character in play"), (self.NOBODY, "Nobody")]
            self.fields["successor"] = CharacterField(label="The successor", required=False)
        widget = forms.RadioSelect if len(choices) > 1 else forms.HiddenInput
        self.fields["heir"] = forms.ChoiceField(
            label="Who carries on", choices=choices, widget=widget, initial=self.NEW
        )
        self.order_fields(["heir"])

    def clean(self) -> None:
        needed = {self.NEW: "name", self.IN_PLAY: "successor"}.get(self.cleaned_data.get("heir", ""))
        for unused in {"name", "successor"} - {needed}:
            self.errors.pop(unused, None)
        if needed and not self.cleaned_data.get(needed) and needed not in self.errors:
            raise ValidationError({needed: "Name them."})

    def newcomer(self) -> Character | str:
        return self.built.get(self.cleaned_data["heir"]) or str(self.cleaned_data["name"])
