"""The parts of a GM's edit. Each sends only what the GM changed, and so undoes nothing that is newer."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.forms.models import model_to_dict

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.rules.games import games
from dragonworld.world import calendar
from dragonworld.world.forms.asks import field_for
from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.models import Location, World
from sheets import skills
from sheets.forms.belongings import holdings_field
from sheets.forms.fields import GearField, note_field, rank_field
from sheets.models import COUNTED, Alignment, Character, Gear, GearKind, Life, Wound
from sheets.models.character import LONGEST_NAME
from sheets.services import ledger

QUARTERS_OFFERED = 8


class Correction(forms.Form):
    title: ClassVar[str]

    def __init__(self, *args: Any, character: Character, world: World) -> None:
        super().__init__(*args)
        self.character, self.world = character, world
        self.fields = self.make_fields()
        self.initial = self.as_it_stands()
        for field in self.fields.values():
            field.show_hidden_initial = not isinstance(field, forms.MultipleChoiceField)
        self.fields["reason"] = note_field(
            "Reason", required=True, help_text="The player and the audit log see it."
        )

    def make_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def as_it_stands(self) -> dict[str, Any]:
        return model_to_dict(self.character, list(self.fields))

    def changes(self) -> dict[str, Any]:
        return self.arrange({name: self.cleaned_data[name] for name in self.changed_data if name != "reason"})

    def arrange(self, changed: dict[str, Any]) -> dict[str, Any]:
        return changed


def _under(changed: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """Take the fields with these names out of `changed`, under new keys."""
    return {key: changed.pop(name) for name, key in names.items() if name in changed}


def _switch(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


class Values(Correction):
    title = "Values"

    def make_fields(self) -> dict[str, forms.Field]:
        return {a.value: WholeNumberField(label=a.label, max_value=ledger.MOST[a]) for a in COUNTED}


class Answers(Correction):
    title = "Values"

    def make_fields(self) -> dict[str, forms.Field]:
        return {ask.name: field_for(ask) for ask in games()[self.character.game].sheet_asks}

    def as_it_stands(self) -> dict[str, Any]:
        return dict(self.character.answers)

    def arrange(self, changed: dict[str, Any]) -> dict[str, Any]:
        return {"answers": changed}


class Profile(Correction):
    title = "Profile"

    def make_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {"name": forms.CharField(max_length=LONGEST_NAME)}
        if skills.has_skills(self.character):
            fields["race"] = forms.CharField(max_length=LONGEST_NAME, required=False)
            fields["alignment"] = forms.ChoiceField(choices=Alignment)
        fields["story"] = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))
        if not self.character.is_draft:
            fields["approved"] = _switch("Approved for real fights and transfers")
        if self.character.portrait_id:
            fields["remove_portrait"] = _switch("Remove the portrait")
        return fields


class Ranks(Correction):
    title = "Skills"

    def make_fields(self) -> dict[str, forms.Field]:
        now, evolved = skills.ranks(self.character), self.character.evolved
        return {skill: rank_field(label, now[skill]) for skill, label in SKILLS.items()} | {
            f"{skill}_name": forms.CharField(
                label=f"{label} evolved into",
                max_length=LONGEST_NAME,
                required=False,
                initial=evolved.get(skill),
            )
            for skill, label in SKILLS.items()
        }

    def arrange(self, changed: dict[str, Any]) -> dict[str, Any]:
        return {"evolved": _under(changed, {f"{skill}_name": skill for skill in SKILLS}), "ranks": changed}


class Belongings(Correction):
    title = "Belongings"

    def make_fields(self) -> dict[str, forms.Field]:
        held = list(self.character.holdings.select_related("gear"))
        fields: dict[str, forms.Field] = {
            "gear": GearField(label="Give", required=False),
            "count": WholeNumberField(
                label="How many", min_value=1, max_value=ledger.MOST_HOLDINGS, initial=1
            ),
        }
        if held:
            fields["remove"] = holdings_field("Take away", held)
        if broken := [holding for holding in held if holding.needs_repair]:
            fields["mend"] = holdings_field("Repair", broken)
        return fields

    def arrange(self, changed: dict[str, Any]) -> dict[str, Any]:
        changed.pop("count", None)
        if gear := changed.pop("gear", None):
            changed["add"] = (gear, self.cleaned_data["count"])
        return changed


class Standing(Correction):
    title = "Life and place"

    def make_fields(self) -> dict[str, forms.Field]:
        items = Gear.objects.filter(kind=GearKind.ITEM)
        fields = {
            "life": forms.ChoiceField(
                choices=[choice for choice in Life.choices if choice[0] != Life.DELETED]
            ),
            "location": forms.ModelChoiceField(Location.objects.all(), required=False, empty_label="Nowhere"),
            "recovering_through": self._quarter_field(
                "Recovering through", self.character.recovering_through
            ),
            "protected_through": self._quarter_field(
                "Safe from Challenges through", self.character.protected_through
            ),
            "materialized": GearField(items, label="Materialized item", required=False),
            "techniques_forgotten": WholeNumberField(label="Starting techniques forgotten", max_value=1000),
            "suppressed_to": WholeNumberField(label="Suppressed to", required=False),
            "awakened": _switch("Potential awakened"),
            "was_successor": _switch("Has been a successor"),
            "return_trips": _switch("Give back this Quarter's teleport trips"),
        }
        if activity := getattr(self.character, "activity", None):
            fields["activity_ends"] = self._quarter_field(
                f"“{activity}” lasts until", activity.ends_at, ending=True
            )
        return fields

    def _quarter_field(self, label: str, now: int | None, *, ending: bool = False) -> forms.Field:
        quarters = {
            *range(self.world.quarter + ending, self.world.quarter + QUARTERS_OFFERED),
            *([] if now is None else [now]),
        }
        choices = [("", "No")] * (not ending) + [
            (str(n), calendar.quarter_name(self.world, n)) for n in sorted(quarters)
        ]
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=int, empty_value=None, required=False, initial=now
        )


class Wounds(Correction):
    title = "Wounds"

    def make_fields(self) -> dict[str, forms.Field]:
        now = {wound.limb: wound.kind for wound in self.character.wounds.all()}
        kinds = [("", "Whole"), *Wound.Kind.choices]
        return {
            limb: forms.ChoiceField(
                label=label.capitalize(), choices=kinds, required=False, initial=now.get(limb)
            )
            for limb, label in Wound.Limb.choices
        }

    def arrange(self, changed: dict[str, Any]) -> dict[str, Any]:
        return {"wounds": changed}


def parts_for(character: Character) -> dict[str, type[Correction]]:
    if not skills.has_skills(character):
        return {"values": Answers, "profile": Profile}
    return {
        "values": Values,
        "skills": Ranks,
        "belongings": Belongings,
        "wounds": Wounds,
        "life": Standing,
        "profile": Profile,
    }
