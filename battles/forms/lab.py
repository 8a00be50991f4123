"""How a study is to be run. Its fields follow from the fighters who have been chosen."""

from typing import Any

from django import forms
from django.utils.safestring import SafeString

from battles.lab.records import BLUE, RED, Fighter
from battles.screen.jinja import macros
from battles.services import lab
from dragonworld.rules.games import games
from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.models import User
from dragonworld.world.numbers import LARGEST
from sheets import sweeps
from sheets.entrants import sheet_of, with_build
from sheets.models import Character

SIZES = (100, lab.USUAL_FIGHTS, 1000, lab.MOST_FIGHTS)
REDRAWS = {"data-redraws": True}  # other fields depend on it


def choice(label: str, choices: dict[Any, str], **more: Any) -> forms.ChoiceField:
    """Left unsent, as when it has only just appeared, it takes its `initial` or else its first choice."""
    more.setdefault("initial", next(iter(choices)))
    return forms.ChoiceField(label=label, choices=choices, required=False, **more)


class Ticks(forms.CheckboxSelectMultiple):
    """Django's own takes a template for each of the book's techniques."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return SafeString(macros("lab").ticks(name, self.choices, value or ()))


class StudyForm(forms.Form):
    def __init__(self, sent: Any, *, by: User, chosen: list[tuple[Fighter, Character]], judged: bool) -> None:
        """Unless it is `judged`, the form only keeps what was sent, and finds no fault with it."""
        super().__init__(sent.copy())
        self.by, self.game = by, chosen[0][1].game
        levels = games()[self.game].bot_levels
        self.fields["fights"] = choice("Fights", {n: f"{n:,}" for n in SIZES}, initial=lab.USUAL_FIGHTS)
        self.fields["level"] = choice("Bots", {one: one.title() for one in levels}, initial=levels[-1])
        self.fields["first"] = choice("First turn", {"either": "Each side by turns", RED: RED, BLUE: BLUE})
        kinds = {"": "Nothing"} | sweeps.kinds_of(self.game)
        self.fields["sweep"] = choice("What to change", kinds, widget=forms.RadioSelect(REDRAWS))
        self.settle()
        if kind := self.data["sweep"]:
            names = {fighter.id: f"{fighter.name} ({fighter.side})" for fighter, _ in chosen}
            self.fields["fighter"] = choice("Whose", names, widget=forms.Select(REDRAWS))
            self.settle()
            character = next(character for one, character in chosen if one.id == self.data["fighter"])
            self.ask_about(kind, sheet_of(with_build(character)) if kind != "scale" else {})
            self.settle()
        if not judged:
            self.errors.clear()

    def settle(self) -> None:
        """Give a default to each choice that was not sent, or is no longer on offer."""
        for name, field in self.fields.items():
            if type(field) is forms.ChoiceField and not field.valid_value(self.data.get(name)):
                self.data[name] = field.initial  # type: ignore[index]

    def ask_about(self, kind: str, sheet: dict[str, Any]) -> None:
        fields = self.fields
        if kind == "scale":
            numbers = {name: ask.label for name, ask in sweeps.numbers_of(self.game).items()}
            fields["number"] = choice(
                "Which", numbers, widget=None if len(numbers) > 1 else forms.HiddenInput
            )
            for name, label, blank in (("low", "From", "Half"), ("high", "To", "Double")):
                fields[name] = WholeNumberField(label=label, required=False, min_value=-LARGEST)
                fields[name].widget.attrs["placeholder"] = blank
        elif kind == "ranks":
            skills = sweeps.skills_on(sheet)
            fields["source"] = choice("From", skills)
            fields["target"] = choice("To", skills, initial=list(skills)[1])
        else:
            known = sweeps.known_techniques(sheet)
            offered = sweeps.learnable(self.game, self.by)
            fields["replaced"] = choice("In place of", known | {"": "Nothing: an extra slot"})
            fields["replacements"] = forms.MultipleChoiceField(
                label=f"Try up to {sweeps.MOST_POINTS - 1} of these",
                choices={key: name for key, (name, _) in offered.items() if key not in known},
                required=False,
                widget=Ticks,
                help_text="Your draft techniques come first. Slots and prerequisites are not checked.",
            )

    @property
    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in ("fights", "level", "first")]

    @property
    def swept(self) -> list[forms.BoundField]:
        return list(self)[4:]

    def arguments(self) -> dict[str, Any]:
        """For `lab.start`."""
        typed, sweep = self.cleaned_data, None
        kinds = {"scale": sweeps.Scale, "ranks": sweeps.MovedRanks, "swap": sweeps.Swap}
        if kind := kinds.get(typed["sweep"]):
            sweep = kind(*(typed[name] for name in kind.__struct_fields__))
        return {
            "fights": int(typed["fights"]),
            "level": typed["level"],
            "first": typed["first"],
            "sweep": sweep,
        }
