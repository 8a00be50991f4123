from typing import Any

from django import forms
from django.forms.models import model_to_dict

from dragonworld.rules.games import games
from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.models import World
from sheets.forms.fields import Suggesting, bot_field
from sheets.models import Account, Alignment, Character, Gear, GearKind
from sheets.models.character import LONGEST_NAME, LONGEST_STORY
from sheets.services import copies, ledger, portraits
from sheets.skills import has_skills


class ProfileForm(forms.Form):
    """Makes or edits a character. Which fields it keeps depends on what kind of character that is."""

    name = forms.CharField(max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "off"}))
    race = forms.CharField(
        max_length=LONGEST_NAME, required=False, widget=Suggesting(), help_text="Pick one, or write your own."
    )
    alignment = forms.ChoiceField(
        choices=Alignment, widget=forms.RadioSelect, help_text="It decides where the Afterlife sends you."
    )
    power_level = WholeNumberField(
        label="Power Level", min_value=1, max_value=ledger.MOST[Account.POWER_LEVEL]
    )
    skill_points = WholeNumberField(label="Skill Points", max_value=ledger.MOST[Account.SKILL_POINTS])
    portrait = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
        help_text=f"Up to {portraits.MOST_BYTES // 2**20} MB. It is cut square, and fights show it.",
    )
    remove_portrait = forms.BooleanField(label="Remove the portrait", required=False)
    story = forms.CharField(required=False, widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_STORY}))
    is_template = forms.BooleanField(
        label="Template",
        required=False,
        help_text="A template stays out of the world, and is there to be copied.",
    )

    def __init__(self, *args: Any, character: Character, world: World) -> None:
        super().__init__(*args)
        self.initial = model_to_dict(character, exclude=["portrait"])
        skilled, new = has_skills(character), character.pk is None
        self.fields["bot_level"] = bot_field(list(games()[character.game].bot_levels))
        keeps = {
            "race": skilled,
            "alignment": skilled,
            "power_level": skilled and (new or character.is_unbound),
            "skill_points": skilled and character.is_draft and not new,
            "remove_portrait": character.portrait_id is not None,
            "is_template": character.is_npc and not new,
            "bot_level": character.is_npc and not new,
        }
        self.fields = {name: field for name, field in self.fields.items() if keeps.get(name, True)}
        if skilled:
            races = Gear.objects.filter(kind=GearKind.RACE).values_list("name", flat=True)
            self.fields["race"].widget.suggestions = races
        if skilled and new:
            self.initial["power_level"] = world.starting_power
        if skilled and new and not character.is_unbound:
            usual = f"Everyone here starts at {world.starting_power:,}. Any other figure goes to a GM first."
            self.fields["power_level"].help_text = usual


class ImportForm(forms.Form):
    file = forms.FileField(label="Sheet file", widget=forms.FileInput({"accept": ".json,application/json"}))
    role = forms.ChoiceField(
        label="Bring it in as",
        initial="character",
        widget=forms.RadioSelect,
        help_text="A character starts like any other. A draft keeps the whole build.",
    )

    def __init__(self, *args: Any, gm: bool) -> None:
        super().__init__(*args)
        roles = [("character", "A character"), ("draft", "A draft"), ("npc", "An NPC")]
        self.fields["role"].choices = roles if gm else roles[:2]  # type: ignore[attr-defined]


class NpcsForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="Several are numbered: Drone 1, Drone 2.")
    count = WholeNumberField(label="How many", min_value=1, max_value=copies.MOST_NPCS_AT_ONCE, initial=1)
    power_level = WholeNumberField(label="Power Level", min_value=1)

    def __init__(self, *args: Any, template: Character) -> None:
        super().__init__(*args)
        self.initial = model_to_dict(template, ["name", "power_level", "bot_level"])
        self.fields["bot_level"] = bot_field(list(games()[template.game].bot_levels))
        if not has_skills(template):
            del self.fields["power_level"]
