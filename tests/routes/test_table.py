from importlib import import_module
from pathlib import Path

from django.urls import get_resolver

from tests.routes.table import served


def test_every_route_is_in_the_table():
    topics = [import_module(f"tests.routes.{path.stem}") for path in Path(__file__).parent.glob("*.py")]
    listed = {route.name for topic in topics for route in getattr(topic, "ROUTES", [])}
    missing = [name for name, _ in served(get_resolver().url_patterns) if name not in listed]
    assert not missing, "Say in tests/routes/ who may use:\n" + "\n".join(missing)
