from collections.abc import Mapping
from typing import Any

from django import forms

from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.models import Location
from sheets.forms.fields import CharacterField, note_field
from sheets.models import Character
from sheets.services import travel


class PlaceForm(forms.Form):
    """A choice among locations, each with a label."""

    def __init__(self, *args: Any, places: Mapping[Location, str], radios: bool = False) -> None:
        super().__init__(*args)
        by_id = {str(place.pk): place for place in places}
        choices = [(str(place.pk), label) for place, label in places.items()]
        self.fields["destination"] = forms.TypedChoiceField(
            label="Where to",
            choices=choices if radios else [("", "Choose…"), *choices],
            coerce=by_id.__getitem__,
            initial=choices[0][0] if radios and choices else None,
            widget=forms.RadioSelect if radios else forms.Select,
            error_messages={"invalid_choice": "That is not somewhere they can go from here."},
        )
        self.order_fields(["destination"])


class JourneyForm(PlaceForm):
    note = note_field(help_text="Only for a journey that needs a GM: say how they get there.")


class ReturnForm(PlaceForm):
    note = note_field("What brings them back", required=True, help_text="Such as a friend's wish.")


class TeleportForm(PlaceForm):
    def __init__(self, *args: Any, places: Mapping[Location, str], seats: int) -> None:
        super().__init__(*args, places=places)
        for seat in range(1, seats + 1):
            self.fields[f"passenger-{seat}"] = CharacterField(
                label=f"Passenger {seat}" if seats > 1 else "Passenger",
                required=False,
                help_text=""
                if seat > 1
                else "Someone at this location, if anyone. Another player has to accept.",
            )

    def passengers(self) -> list[Character]:
        return [rider for name, rider in self.cleaned_data.items() if name.startswith("passenger-") and rider]


class ActivityForm(forms.Form):
    name = forms.CharField(
        label="What they do", max_length=travel.LONGEST_ACTIVITY, help_text="Such as training."
    )
    quarters = WholeNumberField(
        label="Quarters that it takes", min_value=1, max_value=travel.MOST_QUARTERS, initial=1
    )


class SuppressionForm(forms.Form):
    power_level = WholeNumberField(
        label="Power Level to show",
        max_value=10**80,
        required=False,
        help_text="0 hides them from Ki Sense altogether. Leave it blank to stop suppressing.",
    )
