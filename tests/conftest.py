"""A throwaway Postgres, started by the first test that needs one, and a fixed cast of users."""

import signal
import tempfile
from pathlib import Path

import hypothesis
import pytest
from django.conf import settings
from django.test import Client

from dragonworld.server.cluster import NAME, PORT, Cluster
from tests.cast import make_user

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],  # It times the machine, not the code.
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_dice(request):
    """A test rolls the same alone as among the others."""
    settings.LUCK.seed(f"{settings.SEED} {request.node.nodeid}")


@pytest.fixture(scope="session")
def cluster():
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # A run that is ended still stops Postgres.
    with tempfile.TemporaryDirectory(prefix="dragonworld-test-") as folder:
        cluster = Cluster(Path(folder), fsync="off")
        with cluster.running():
            yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(cluster):
    settings.DATABASES["default"].update(HOST=cluster.host, PORT=PORT)
    settings.DATABASES["default"]["TEST"]["NAME"] = NAME  # The one that `serve` would use in this folder.


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole cluster is thrown away, so dropping its database first would only cost time."""
    return True


@pytest.fixture
def owner(db):
    """The player whose character, technique or turn a test is about."""
    return make_user("goku")


@pytest.fixture
def other(db):
    """Another player."""
    return make_user("vegeta")


@pytest.fixture
def gm(db):
    return make_user("kami", is_gm=True)


@pytest.fixture
def client_for(db):
    """`client_for(user)` is a test client signed in as that user, and `client_for(None)` a visitor's."""

    def client_for(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for
