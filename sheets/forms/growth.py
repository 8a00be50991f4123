"""A form for each thing that a player can ask a GM for."""

from typing import Any, ClassVar

from django import forms

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.models import User
from sheets import skills
from sheets.forms.fields import GearField, note_field, rank_field
from sheets.models import Character, Gear
from sheets.models.character import LONGEST_NAME
from sheets.services import growth


class RequestForm(forms.Form):
    title: ClassVar[str]
    lead: ClassVar[str]

    def __init__(self, *args: Any, character: Character) -> None:
        super().__init__(*args)
        self.character = character
        self.fit()
        self.fields["note"] = note_field(help_text="Say how it was earned, and what you would pay.")

    def fit(self) -> None:
        """Shape the fields to this character."""

    def send(self, by: User) -> None:
        raise NotImplementedError


class GearRequest(RequestForm):
    title, lead = "Form, trait or item", "Transformations, traits, races and the items that no shop sells."
    gear = GearField(Gear.objects.filter(price=None), label="What")

    def send(self, by: User) -> None:
        growth.ask_for_gear(character=self.character, by=by, **self.cleaned_data)


class PointsRequest(RequestForm):
    title, lead = "Skill Points", "More Skill Points come from Special Quests."
    points = WholeNumberField(
        label="How many more", min_value=1, max_value=growth.MOST_POINTS_AT_ONCE, initial=1
    )

    def send(self, by: User) -> None:
        growth.ask_for_points(character=self.character, by=by, **self.cleaned_data)


class RespecRequest(RequestForm):
    title, lead = "Respec", "Choose the ranks that you want in place of those you have."

    def fit(self) -> None:
        now = skills.ranks(self.character)
        self.fields |= {skill: rank_field(label, now[skill]) for skill, label in SKILLS.items()}

    def send(self, by: User) -> None:
        new = {skill: self.cleaned_data[skill] for skill in SKILLS}
        growth.ask_for_respec(character=self.character, by=by, new=new, note=self.cleaned_data["note"])


class EvolutionRequest(RequestForm):
    title = "Evolved skill"
    lead = "A skill becomes another, for good. It keeps its rank, and a GM adds any new power as a trait."
    skill = forms.ChoiceField(choices=list(SKILLS.items()))
    name = forms.CharField(label="It becomes", max_length=LONGEST_NAME)

    def send(self, by: User) -> None:
        growth.ask_to_evolve(character=self.character, by=by, **self.cleaned_data)


class PowerRequest(RequestForm):
    title, lead = "Power Level", "For a different start, or for gains made outside fights."
    power_level = WholeNumberField(label="New Power Level", min_value=1)

    def fit(self) -> None:
        self.initial["power_level"] = self.character.power_level

    def send(self, by: User) -> None:
        growth.ask_for_power(character=self.character, by=by, **self.cleaned_data)


class OtherRequest(RequestForm):
    title, lead = (
        "Something else",
        "Whatever the site has no number for. Once approved, it is in your ledger.",
    )
    wish = forms.CharField(label="What", max_length=200)

    def send(self, by: User) -> None:
        growth.ask_for_anything(character=self.character, by=by, **self.cleaned_data)


REQUESTS: dict[str, type[RequestForm]] = {
    "gear": GearRequest,
    "points": PointsRequest,
    "respec": RespecRequest,
    "evolve": EvolutionRequest,
    "power": PowerRequest,
    "other": OtherRequest,
}
