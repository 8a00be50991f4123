"""The technique builder, made from whichever game's questions."""

from dataclasses import dataclass
from typing import Any

from django import forms

from dragonworld.rules.asks import Pick
from dragonworld.rules.dragon_world.custom import MENUS
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.forms.asks import AskForm, form_for
from techniques.models.submission import LONGEST_NOTE
from techniques.models.technique import LONGEST_NAME


class WordsForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, widget=forms.TextInput({"dir": "auto"}))
    description = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text="What it looks, sounds and feels like.",
    )
    note = forms.CharField(
        label="Note for the GM", required=False, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 1})
    )


@dataclass(frozen=True)
class Part:
    """One radio button. `barred` says why it cannot go with the other choices."""

    value: str
    label: str
    text: str
    chosen: bool
    barred: str


def build_form(game: str, data: Any = None, initial: dict[str, Any] | None = None) -> AskForm:
    return form_for(games()[game].technique_asks)(data, initial=initial, prefix="build")


def questions(
    game: str, form: AskForm, build: dict[str, Any] | None
) -> list[tuple[forms.BoundField, list[Part]]]:
    """Each field, with its radio buttons if it has them. Choices are barred only from a legal `build`."""
    found = []
    for ask in form.asks:
        field, parts = form[ask.name], []
        for choice in ask.choices if isinstance(ask, Pick) else ():
            text = MENUS[ask.name][choice.value].text if game == DEFAULT_GAME else ""
            barred = _fault(game, build | {ask.name: choice.value}) if build else ""
            parts.append(Part(choice.value, choice.label, text, field.value() == choice.value, barred))
        found.append((field, parts))
    return found


def _fault(game: str, build: dict[str, Any]) -> str:
    try:
        games()[game].describe_technique(build)
    except Invalid as error:
        return error.reason
    return ""
