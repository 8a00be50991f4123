"""Django's own sessions and sign-ins, with the two queries that every request makes compiled once."""

from datetime import datetime
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth import get_user_model
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from dragonworld.server.queries import compiled


@compiled
def live_sessions(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data", flat=True)


@compiled
def active_users(pk: int) -> QuerySet[Any]:
    return get_user_model().objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if self.session_key and "\0" not in self.session_key:  # Postgres refuses to be asked about a NUL.
            for data in live_sessions(self.session_key, timezone.now()):
                return self.decode(data)
        self._session_key = None
        return {}


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Any:
        return next(iter(active_users(user_id)), None)
