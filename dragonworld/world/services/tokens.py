"""Personal API tokens. Only a digest is stored, so the secret is shown once."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied
from dragonworld.world.models import ApiToken, User
from dragonworld.world.services import accounts

MOST_TOKENS = 20


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue(*, user: User, name: str) -> tuple[ApiToken, str]:
    accounts.hold(user)
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Denied(f"You have {MOST_TOKENS} tokens already. Revoke one first.")
    if user.api_tokens.filter(name=name).exists():
        raise Denied("You already have a token of that name.", "name")
    secret = f"dw_{secrets.token_urlsafe(32)}"
    return ApiToken.objects.create(user=user, name=name, digest=digest(secret), hint=secret[-4:]), secret


def revoke(*, user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


@compiled
def _live(digested: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.select_related("user").filter(digest=digested, user__is_active=True)


def authenticate(*, secret: str) -> ApiToken | None:
    """The live token with this secret, and its user, in one query."""
    if not (found := _live(digest(secret))):
        return None
    token, now = found[0], timezone.now()
    if token.used_at is None or now - token.used_at > timedelta(hours=1):
        ApiToken.objects.filter(pk=token.pk).update(used_at=now)
    return token
