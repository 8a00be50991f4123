"""Where django-allauth asks this site's opinion."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from dragonworld.world.models import User
from dragonworld.world.services import accounts, invitations

INVITATION = "invitation"  # the session's key for the code of a followed link


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "username_taken": accounts.NAME_TAKEN,
        "too_many_login_attempts": "Too many failed tries. Wait ten minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.admits(request.session.get(INVITATION, ""))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return str(super().clean_username(User.normalize_username(username), shallow))

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        super().save_user(request, user, form, commit=False)
        invitations.spend(code=request.session.get(INVITATION, ""))
        accounts.save_new(user=user)
        return user

    def add_message(
        self, request: HttpRequest, level: int, message_template: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        # The page's header already shows who is signed in.
        if message_template not in ("account/messages/logged_in.txt", "account/messages/logged_out.txt"):
            super().add_message(request, level, message_template, *args, **kwargs)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")


class DiscordAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        if not settings.DISCORD_SIGN_IN:
            raise Http404
        return super().get_app(request, provider, client_id)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.state.get("process") == "connect" and request.user.is_authenticated:
            accounts.link_discord(user=request.user, account=sociallogin.account)
            messages.success(request, "Your Discord account is linked.")
            raise ImmediateHttpResponse(redirect("account"))

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        sociallogin.user.discord_id = sociallogin.account.uid
        return super().save_user(request, sociallogin, form)

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account")
