"""Who is calling, whether they may, and how often."""

from typing import Any

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from dragonworld.world.models import ApiToken, User
from dragonworld.world.roles import require_gm
from dragonworld.world.services import limits, tokens

CALLS_A_MINUTE = {"account": 1200, "visitor": 300}


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case []:
                return None
            case [scheme, secret] if scheme.lower() == "bearer":
                if token := tokens.authenticate(secret=secret):
                    return token.user, token
                raise AuthenticationFailed("That token is unknown or revoked, or its account is suspended.")
        raise AuthenticationFailed("Send a personal token as “Authorization: Bearer dw_…”.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def account_of(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise NotAuthenticated("That needs a personal token, from /accounts/tokens/.")
    return request.user


class Role(BasePermission):
    """Only the coarse question. Whose character or turn it is, the services decide."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if view.call.needs_account:
            account_of(request._request)
        if view.call.needs_gm:
            require_gm(request.user)
        return True


class Throttle(BaseThrottle):
    """By account, however many tokens it has, or else by address."""

    def allow_request(self, request: Request, view: Any) -> bool:
        most = CALLS_A_MINUTE["account" if request.user.is_authenticated else "visitor"]
        limits.limit(what="API calls", who=limits.requester(request._request), most=most, seconds=60)
        return True
