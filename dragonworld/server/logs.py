"""Keeps secrets out of the log."""

import logging
import re

from django.conf import settings

# A Discord webhook's token, a password in an address, and the row that Postgres quotes when it refuses one.
SECRETS = re.compile(r"(/webhooks/\d+/)[\w-]+|(://[^\s:/@]*:)[^\s@/]+(?=@)|^(DETAIL:  ).*", re.MULTILINE)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = SECRETS.sub(r"\1\2\3[hidden]", super().format(record))
        # One-time links carry their secret in the path, so the route stands in for it.
        request = getattr(record, "request", None)
        match = getattr(request, "resolver_match", None)
        if request and match and any(isinstance(value, str) for value in match.kwargs.values()):
            text = text.replace(request.path, f"/{match.route}")
        return text.replace(settings.SECRET_KEY, "[hidden]")


class WrongHost(logging.Filter):
    """Django's own advice names a setting that a host of this site never touches."""

    def filter(self, record: logging.LogRecord) -> bool:
        host = vars(record)["request"].META.get("HTTP_HOST")
        record.msg = "Refused a request for %r. If that is this site's name, put it in SITE_URL."
        record.args, record.exc_info = (host,), None
        return True
