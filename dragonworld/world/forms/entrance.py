"""Forms for people who are not signed in."""

from typing import Any

from allauth.account.forms import LoginForm, SignupForm
from allauth.socialaccount.forms import SignupForm as SocialSignupForm
from django import forms
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password

from dragonworld.world.models import User
from dragonworld.world.models.accounts import validate_username

NAME_HELP = "In any script. Your characters get names of their own."
PASSWORD_HELP = "At least 8 characters. A few words strung together work well."


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        return User.normalize_username(str(super().clean_login()))


class Newcomer(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]  # allauth insists on the field, but an address is added after signing up
        self.fields["username"].help_text = NAME_HELP


class SignUpForm(Newcomer, SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP


class DiscordSignUpForm(Newcomer, SocialSignupForm):  # type: ignore[misc]
    pass


def new_password(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class FirstGmForm(forms.Form):
    username = UsernameField(max_length=40, validators=[validate_username], help_text=NAME_HELP)
    password1 = new_password("Password", PASSWORD_HELP)
    password2 = new_password("Password (again)")
    world_name = forms.CharField(label="Your world's name", max_length=60)
    samples = forms.BooleanField(
        label="Add sample NPCs",
        required=False,
        initial=True,
        help_text="Someone to fight from the first minute.",
    )

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_password2(self) -> None:
        if self.cleaned_data["password2"] != self.data.get("password1"):
            raise forms.ValidationError("Type the same password each time.")


class ForgottenForm(forms.Form):
    name = forms.CharField(label="Username or e-mail address", max_length=254)
