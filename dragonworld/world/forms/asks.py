"""Django forms from a game's questions."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms

from dragonworld.rules.asks import Ask, Number, Pick, Ratio, Several, Switch, Text
from dragonworld.rules.errors import Invalid
from dragonworld.world.forms.fields import WholeNumberField

MOST_RADIOS = 6


class AskForm(forms.Form):
    """Once valid, `cleaned_data` holds answers that the game has accepted."""

    asks: ClassVar[Sequence[Ask]] = ()

    def clean(self) -> dict[str, Any]:
        for ask in self.asks:
            if ask.name in self.cleaned_data:
                try:
                    self.cleaned_data[ask.name] = ask.read(self.cleaned_data[ask.name])
                except Invalid as error:
                    self.add_error(ask.name, error.reason)
        return self.cleaned_data


def field_for(ask: Ask) -> forms.Field:
    shared: dict[str, Any] = {"label": ask.label, "help_text": ask.help, "initial": ask.default}
    field: forms.Field
    match ask:
        case Pick():
            widget = forms.RadioSelect if len(ask.choices) <= MOST_RADIOS else forms.Select
            field = forms.ChoiceField(
                choices=[(c.value, c.label) for c in ask.choices], widget=widget, **shared
            )
        case Several():
            field = forms.MultipleChoiceField(
                choices=[(c.value, c.label) for c in ask.choices],
                widget=forms.CheckboxSelectMultiple,
                required=False,
                **shared,
            )
        case Number():
            field = WholeNumberField(
                min_value=ask.least, max_value=ask.most, required=ask.default is not None, **shared
            )
        case Ratio():
            field = forms.CharField(max_length=100, widget=forms.TextInput({"class": "number"}), **shared)
        case Switch():
            field = forms.BooleanField(required=False, **shared)
        case Text():
            field = forms.CharField(max_length=ask.longest, required=False, **shared)
    return mark_ours(field) if ask.ours else field


def mark_ours(field: forms.Field) -> forms.Field:
    """Have the page say that this field's default is ours and not the book's."""
    vars(field)["ours"] = True
    return field


def form_for(asks: Sequence[Ask]) -> type[AskForm]:
    fields = {ask.name: field_for(ask) for ask in asks}
    form: type[AskForm] = type("AskForm", (AskForm,), fields)
    form.asks = asks
    return form
