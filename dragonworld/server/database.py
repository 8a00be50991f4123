"""The configured database, whether it is the private cluster or somebody else's server."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection


def running() -> AbstractContextManager[None]:
    return settings.PRIVATE_CLUSTER.running() if settings.PRIVATE_CLUSTER else nullcontext()


def conninfo() -> str:
    """How to connect outside Django's pool."""
    parameters: dict[str, Any] = connection.get_connection_params()
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    return psycopg.conninfo.make_conninfo(**{key: parameters[key] for key in parameters.keys() & known})


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False)
    call_command("createcachetable")
