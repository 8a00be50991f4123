"""The GM's forms."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone

from dragonworld.rules.games import games
from dragonworld.world import calendar
from dragonworld.world.forms.asks import mark_ours
from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.models import Location, World


class SettingsForm(forms.Form):
    """One section of the world's settings. Its fields are named after the model's."""

    title: str

    def __init__(self, data: Any, world: World) -> None:
        super().__init__(data, initial=self.shown(world))

    @classmethod
    def shown(cls, world: World) -> dict[str, Any]:
        return {name: getattr(world, name) for name in cls.base_fields}

    def values(self) -> dict[str, Any]:
        return self.cleaned_data


class CommunityForm(SettingsForm):
    title = "Community"
    name = forms.CharField(label="The world's name", max_length=60)
    welcome = forms.CharField(
        label="Welcome message",
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Shown on the front page.",
    )
    games = forms.MultipleChoiceField(
        label="Games offered",
        choices=lambda: [(key, game.name) for key, game in games().items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Offer at least one game."},
    )
    turn_hours = WholeNumberField(label="Hours to take a turn", min_value=1, max_value=720)
    show_odds = forms.BooleanField(label="Show odds on the buttons", required=False)
    open_signup = forms.BooleanField(
        label="Anyone may sign up",
        required=False,
        help_text="Otherwise newcomers need an invitation, from People.",
    )


class PlayForm(SettingsForm):
    title = "Starting values"
    starting_power = mark_ours(WholeNumberField(label="Starting Power Level", min_value=1))
    starting_zeni = mark_ours(WholeNumberField(label="Starting Zeni", max_value=10**12))
    starting_slots = WholeNumberField(label="Starting technique slots", min_value=1, max_value=30)
    starting_techniques = WholeNumberField(label="Techniques learned without a GM", max_value=30)


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *names]]


class WallClockField(forms.DateTimeField):
    """A time with no zone, which the form reads on the clock chosen beside it."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        if moment and not 2000 < moment.year < 3000:
            raise forms.ValidationError("Check the year.")
        return moment and timezone.make_naive(moment)


class CalendarForm(SettingsForm):
    title = "Calendar"
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=10**6)
    quarter = forms.TypedChoiceField(
        label="This Quarter", choices=[(n, f"Q{n + 1}") for n in range(4)], coerce=int
    )
    age = WholeNumberField(label="This Age", max_value=999_999)
    next_quarter_at = WallClockField(
        label="The next Quarter begins", required=False, help_text="Empty it to turn Quarters only by hand."
    )
    time_zone = forms.ChoiceField(label="On the clock of", choices=time_zones)
    quarter_days = WholeNumberField(label="Days in a Quarter", min_value=1, max_value=366)
    quarter_exp = WholeNumberField(label="EXP paid each Quarter", max_value=10**6)

    @classmethod
    def shown(cls, world: World) -> dict[str, Any]:
        age, quarter = calendar.date_of(world)
        turn = world.next_quarter_at and timezone.make_naive(world.next_quarter_at, ZoneInfo(world.time_zone))
        shown = {name: getattr(world, name) for name in ("time_zone", "quarter_days", "quarter_exp")}
        return shown | {"seen": world.quarter, "age": age, "quarter": quarter, "next_quarter_at": turn}

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        # Counted from the Quarter that the GM saw, so that one which turned meanwhile is not undone.
        values["epoch"] = 4 * values.pop("age") + values.pop("quarter") - values.pop("seen")
        if turn := values["next_quarter_at"]:
            values["next_quarter_at"] = turn.replace(tzinfo=ZoneInfo(values["time_zone"]))
        return values


class LocationForm(forms.Form):
    name = forms.CharField(max_length=60)
    realm = forms.ChoiceField(
        choices=Location.Realm.choices, widget=forms.RadioSelect, initial=Location.Realm.UNIVERSE
    )
    description = forms.CharField(max_length=300, required=False, widget=forms.Textarea({"rows": 2}))
    journey = mark_ours(
        WholeNumberField(label="Quarters to travel here", max_value=40, initial=1, help_text="0 is at once.")
    )
    planet = forms.CharField(
        max_length=60,
        required=False,
        help_text="Places that name the same planet are in Telepathy's shortest reach.",
    )
    role = forms.ChoiceField(
        label="Role in the rules",
        choices=[("", "None"), *Location.Role.choices],
        required=False,
        help_text="One place has each role, so this takes it from the place that has it now.",
    )


class InvitationForm(forms.Form):
    note = forms.CharField(label="For whom?", max_length=100, required=False)
    uses = WholeNumberField(label="How many may use it", min_value=1, max_value=1000, initial=1)


class SuspensionForm(forms.Form):
    reason = forms.CharField(max_length=300, help_text="Only GMs see it, in the audit log.")


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook URL", max_length=500, widget=forms.TextInput({"autocomplete": "off"})
    )
