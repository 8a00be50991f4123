"""Faults are done to the real server, running this process's cluster as its own private one."""

import os
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.db import connection

from tests.site import Site


@pytest.fixture
def kills():
    """How often each thing is killed. `make test ARGS=tests/faults KILLS=100` is the long form."""
    return int(os.environ.get("KILLS", "2"))


@pytest.fixture
def serve(cluster, transactional_db):
    """`serve(*arguments, **variables)` starts a server, which is stopped after the test."""
    first = cluster.pid()
    with ExitStack() as sites:

        def serve(*arguments, **variables):
            variables |= {"SECRET_KEY": settings.SECRET_KEY, "DAILY_BACKUPS": "0"}
            site = sites.enter_context(Site(cluster.data, *arguments, **variables))
            sites.callback(lambda: print(site.output[-5000:]))  # Shown if the test fails.
            return site

        yield serve
    if cluster.pid() != first:  # Later tests want it back with their own quick settings.
        cluster.stop()
        cluster.start()
    connection.close()
    connection.pool.check()
