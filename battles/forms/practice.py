from typing import Any

from django import forms

from battles.services import practice
from dragonworld.world.models import User
from sheets.models import Character


class SheetField(forms.ModelChoiceField[Character]):
    def label_from_instance(self, obj: Character) -> str:
        return f"{obj} (draft)" if obj.is_draft else f"{obj} (NPC)" if obj.is_npc else obj.name


class SparringForm(forms.Form):
    level = forms.ChoiceField(
        label="The bot's level",
        choices=[(level, level.title()) for level in practice.LEVELS],
        initial=practice.LEVELS[0],
        widget=forms.RadioSelect,
        help_text="Easy hits as hard as it can and defends in one way. Strong weighs its options. "
        "Neither sees your sheet or the dice to come.",
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sheets = practice.sparrers(user).order_by("is_npc", "-pk")
        self.has_sheets = sheets.exists()
        self.fields["character"] = SheetField(sheets, label="You play", empty_label=None)
        self.fields["opponent"] = SheetField(
            sheets, label="The bot plays", required=False, empty_label="A mirror of your fighter"
        )
        self.order_fields(["character", "opponent"])
