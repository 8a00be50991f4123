"""Forms on a person's own account page."""

from typing import Any

from django import forms

from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic


def topics(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )


class PingsForm(forms.Form):
    discord_id = forms.RegexField(
        r"^[0-9]{15,20}$",
        strip=True,
        label="Your Discord user ID",
        required=False,
        widget=forms.TextInput({"inputmode": "numeric"}),
        help_text="In Discord, turn on Developer Mode in Settings, then open your profile and Copy User ID.",
        error_messages={"invalid": "A user ID is a long number, such as 123456789012345678, and not a name."},
    )
    discord_topics = topics("Ping me in Discord when")
    email_topics = topics("E-mail me when")


class EmailForm(forms.Form):
    address = forms.EmailField(
        label="E-mail address",
        max_length=254,
        required=False,
        help_text="Optional, and never shown to other players. Empty it to remove it.",
    )


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)


class LeavingForm(forms.Form):
    """Asks for the password, or for the name of someone who only ever signs in with Discord."""

    proof = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        self.user = user
        if not user.has_usable_password():
            self.fields["proof"] = forms.CharField(label="Your username")

    def clean_proof(self) -> None:
        proof = self.cleaned_data["proof"]
        if not self.user.has_usable_password():
            if proof.casefold() != self.user.username.casefold():
                raise forms.ValidationError("That is not your username.")
        elif not self.user.check_password(proof):
            raise forms.ValidationError("That is not your password.")
