import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from dragonworld.rules.dragon_world.sheet import RANKS
from sheets import access
from sheets.models import Character, Gear
from sheets.models.character import LONGEST_NAME
from sheets.services.characters import plain
from techniques.models.submission import LONGEST_NOTE


class Suggesting(forms.TextInput):
    """A text box with a list of suggestions, given here or fetched from a URL as one types."""

    template_name = "sheets/widgets/suggesting.html"

    def __init__(self, *, url_name: str = "") -> None:
        super().__init__({"autocomplete": "off"})
        self.url_name = url_name
        self.suggestions: list[str] = []

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        return context | {"suggestions": self.suggestions, "url_name": self.url_name}


class CharacterField(forms.CharField):
    """Anyone in the world, by name. Suggestions end in `#id`, which tells namesakes apart."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "Start typing a name.")
        super().__init__(widget=Suggesting(url_name="character-names"), max_length=200, **kwargs)

    def clean(self, value: Any) -> Character | None:
        if not (typed := plain(super().clean(value))):
            return None
        everyone = access.in_the_world().select_related("owner")
        found = list(everyone.filter(name__iexact=typed).order_by("pk")[:5])
        if numbered := re.search(r"#([0-9]{1,18})$", typed):  # A name can be made to look like a suggestion.
            found = list(everyone.filter(pk=numbered[1])) or found
        if len(found) > 1:
            raise ValidationError(
                f"Several have that name. Write one of: {'; '.join(map(suggestion, found))}."
            )
        if not found:
            raise ValidationError(f"Nobody in the world is named “{typed[:LONGEST_NAME]}”.")
        return found[0]


def suggestion(character: Character) -> str:
    return f"{character} ({character.owner or 'NPC'}) #{character.pk}"


class GearField(forms.ModelChoiceField[Gear]):
    def __init__(self, queryset: QuerySet[Gear] | None = None, **kwargs: Any) -> None:
        super().__init__(
            Gear.objects.all() if queryset is None else queryset, empty_label="Choose…", **kwargs
        )

    def label_from_instance(self, obj: Gear) -> str:
        return f"{obj.get_kind_display()}: {obj}"


def rank_field(label: str, initial: int) -> forms.Field:
    choices = [(rank, letter.capitalize()) for rank, letter in enumerate(RANKS)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)


def note_field(label: str = "Note for the GM", **kwargs: Any) -> forms.Field:
    kwargs.setdefault("required", False)
    return forms.CharField(label=label, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 3}), **kwargs)


def bot_field(levels: list[str]) -> forms.Field:
    choices = [("", "A GM"), *((level, f"The bot: {level}") for level in levels)]
    return forms.ChoiceField(label="Played by", choices=choices, required=False)
