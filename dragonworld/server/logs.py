"""Keeps secrets out of the log."""

import logging
import re

from django.conf import settings

from dragonworld.server import config

SECRETS = re.compile(
    r"""(/webhooks/\d+/)[\w-]+  # a Discord webhook's token
    | (://[^\s:/@]*:)[^\s@/]+(?=@)  # a password in an address
    | ^(DETAIL:\ \ ).*  # the row that Postgres quotes when it refuses one
    | \b(dw_)[\w-]{43}  # an API token""",
    re.MULTILINE | re.VERBOSE,
)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = SECRETS.sub(r"\1\2\3\4[hidden]", super().format(record))
        # One-time links carry their secret in the path, so the route stands in for it.
        request = getattr(record, "request", None)
        match = getattr(request, "resolver_match", None)
        if request and match and any(isinstance(value, str) for value in match.kwargs.values()):
            text = text.replace(request.path, f"/{match.route}")
        mail = config.mailer()["OPTIONS"].get("password")
        discord = config.text("DISCORD_CLIENT_SECRET")
        for secret in filter(None, (settings.SECRET_KEY, mail, discord)):
            text = text.replace(secret, "[hidden]")
        return text


class WrongHost(logging.Filter):
    """Django's own advice names a setting that a host of this site never touches."""

    def filter(self, record: logging.LogRecord) -> bool:
        host = vars(record)["request"].META.get("HTTP_HOST")
        record.msg = "Refused a request for %r. If that is this site's name, put it in SITE_URL."
        record.args, record.exc_info = (host,), None
        return True
