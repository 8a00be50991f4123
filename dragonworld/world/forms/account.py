from django import forms

from dragonworld.world.models.accounts import Topic


class PingsForm(forms.Form):
    discord_topics = forms.MultipleChoiceField(
        label="Ping me in Discord", choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )
    email_topics = forms.MultipleChoiceField(
        label="E-mail me", choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )
