"""What a host may set: environment variables, or lines in the data folder's settings.env."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import psycopg
from dotenv.parser import parse_stream

from dragonworld.server.errors import HostError


def load(path: Path) -> None:
    """Add a file's settings to the environment, whose own values win."""
    if not path.exists():
        return
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except UnicodeDecodeError:
        raise HostError(f"Save {path} as UTF-8.") from None
    for line in lines:
        # Skipping a line could mean starting an empty world in place of the one that it names.
        if line.error or (line.key and (line.value is None or not line.key.isidentifier())):
            written = line.original.string
            number = line.original.line + written[: -len(written.lstrip())].count("\n")
            raise HostError(f"{path}, line {number}: write a setting as NAME=value.")
    for name, value in {line.key.upper(): line.value for line in lines if line.key}.items():
        os.environ.setdefault(name, value or "")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise HostError(f"{name} must be a whole number in plain digits, not {value}")
    return int(value)


def site(default: str) -> SplitResult:
    address = text("SITE_URL", default)
    parts = urlsplit(address.lower().rstrip("/"))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path:
        raise HostError(f"SITE_URL must look like https://play.example.org, not {address}")
    return parts


def database(address: str) -> dict[str, Any]:
    """Django's settings for a database, read by Postgres's own rules for addresses."""
    try:
        options = psycopg.conninfo.conninfo_to_dict(address)
        name = options.pop("dbname")
    except KeyError, psycopg.ProgrammingError:  # Its message would quote the password.
        raise HostError("DATABASE_URL must look like postgres://user:password@host/name") from None
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        **{key.upper(): options.pop(key, "") for key in ("host", "port", "user", "password")},
        "CONN_HEALTH_CHECKS": True,
        # The threshold touches only `queries.prepared`: Django's own cursors never prepare a statement.
        "OPTIONS": {
            **options,
            "prepare_threshold": 0,
            "pool": {"min_size": 1, "max_size": 16, "timeout": 10},
        },
    }


def mailer() -> dict[str, Any]:
    """Django's settings for the mail server. With no EMAIL_URL it has no host, and so can reach none."""
    options: dict[str, Any] = {"host": "", "timeout": 10}
    if address := text("EMAIL_URL"):
        try:
            parts = urlsplit(address)
            if parts.scheme not in ("smtp", "smtp+tls", "smtp+ssl") or not parts.hostname or parts.query:
                raise ValueError
            options |= {"host": parts.hostname, "port": parts.port}
        except ValueError:  # Its message could quote the password.
            raise HostError("EMAIL_URL must look like smtp+tls://user:password@host:587") from None
        options |= {"username": unquote(parts.username or ""), "password": unquote(parts.password or "")}
        options |= {"use_tls": parts.scheme == "smtp+tls", "use_ssl": parts.scheme == "smtp+ssl"}
    return {"BACKEND": "django.core.mail.backends.smtp.EmailBackend", "OPTIONS": options}
