"""A row of the route-by-role table. Each other module in this folder lists its topic's rows as ROUTES."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from django.urls import reverse

ROLES = ("visitor", "other", "owner", "gm")
SIGN_IN = "sent to sign in"


@dataclass
class Route:
    """The status, or SIGN_IN, that each role gets. Every cell is a test of its own, on fresh data.

    `args` and `data` are given an object whose attributes are pytest's fixtures. A route with no name
    goes by its pattern.
    """

    name: str
    _: KW_ONLY
    visitor: int | str
    other: int | str
    owner: int | str
    gm: int | str
    method: str = "get"
    args: Callable = lambda scene: []
    data: Callable = lambda scene: {}
    options: dict | None = None  # For the test client: `content_type`, `headers`.

    def address(self, scene):
        args = list(self.args(scene))
        if "/" in self.name:
            return "/" + re.sub(r"<.+?>|\(.+\)\$", lambda _: str(args.pop(0)), self.name)
        return reverse(self.name, args=args)


def for_gms(name, status=200, **row):
    """A page of the admin, which turns everybody else away."""
    return Route(name, visitor=SIGN_IN, other=SIGN_IN, owner=SIGN_IN, gm=status, **row)


def admin_routes(model, instance, *, changelist=200, add=200, change=200, delete=200, history=200):
    """The rows for one model's admin. `instance` picks an object from the fixtures."""
    app, name = model._meta.app_label, model._meta.model_name

    def args(scene):
        return [instance(scene).pk]

    return [
        for_gms(f"admin:{app}_{name}_changelist", changelist),
        for_gms(f"admin:{app}_{name}_add", add),
        for_gms(f"admin:{app}_{name}_change", change, args=args),
        for_gms(f"admin:{app}_{name}_delete", delete, args=args),
        for_gms(f"admin:{app}_{name}_history", history, args=args),
        for_gms(f"admin/{app}/{name}/<path:object_id>/", 302, args=args),
    ]


def served(patterns, prefix="", namespace=""):
    """The name, or failing that the pattern, of every route in a URLconf, with its full pattern."""
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from served(each.url_patterns, route, inner)
        else:
            yield (namespace + each.name if each.name else route), route
