"""Every request worth timing: the pages that links lead to, and every row of the route-by-role table."""

import inspect
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from importlib import import_module
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from django.db.models import CharField, Value
from django.db.models.functions import Concat
from django.test import RequestFactory
from django.urls import resolve

from battles.models import Study
from dragonworld.world.models import Location, Tally, User, World
from sheets.models import Gear
from tests.cast import make_user
from tests.routes.table import SIGN_IN
from tests.site import ROOT

LINK = re.compile(r'<a\s[^>]*?href="([/?][^"#]*)')


@dataclass
class Request:
    user: User | None
    method: str
    path: str
    body: bytes = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Visit:
    name: str
    request: Callable[[], Request]  # Makes fresh data each time, if the request uses it up.
    writes: bool = False


def regulars():
    goku, vegeta, kami = (User.objects.get(username=name) for name in ("goku", "vegeta", "kami"))
    return {"owner": goku, "other": vegeta, "gm": kami, "visitor": None}


def linked(browser_for):
    """One page of each kind that each role can reach, on the world's own data."""
    for role in ("owner", "visitor", "gm"):
        user = regulars()[role]
        browser, met = browser_for(user), set()
        waiting = deque(["/", "/characters/1/", "/battles/1/"])  # The veteran, and a finished fight.
        while waiting:
            address = waiting.popleft()
            parts = urlsplit(address)
            if parts.path.startswith("/static/") or parts.path.endswith("/stream/"):
                continue
            kind = resolve(parts.path).view_name + "".join(
                f" ?{key}" for key in sorted(parse_qs(parts.query))[:1]
            )
            if kind in met:
                continue
            met.add(kind)
            if (reply := browser.get(address)).status == 200:
                if "html" in reply.headers["Content-Type"]:
                    waiting += (urljoin(address, unescape(link)) for link in LINK.findall(reply.text))
                yield Visit(f"GET {kind}, {role}", lambda made=Request(user, "GET", address): made)  # noqa: B008


class Stage:
    """What pytest's fixtures are to a row of the table, in a world that is never rolled back."""

    def __init__(self, module, people):
        self._module = module
        vars(self).update(people, db=None)

    @cached_property
    def place(self):
        """The table's own is a new world's one ordinary location, which can be deleted only once."""
        return Location.objects.create(name="Yardrat")

    def __getattr__(self, name):
        fixture = inspect.unwrap(getattr(self._module, name))
        made = fixture(*(getattr(self, wanted) for wanted in inspect.signature(fixture).parameters))
        setattr(self, name, made)
        return made


class Stagehand:
    """Stands in for a rollback: frees the names that earlier rows took, and resets what they count on."""

    NAMES = {User: ["username"], Location: ["name"], Gear: ["name", "slug"]}

    def __init__(self):
        self.cleared = {model: model.objects.latest("pk").pk for model in self.NAMES}

    def clear(self):
        for model, names in self.NAMES.items():
            numbered = {name: Concat(name, Value("-"), "pk", output_field=CharField()) for name in names}
            model.objects.filter(pk__gt=self.cleared[model]).update(**numbered)
            self.cleared[model] = model.objects.latest("pk").pk
        World.objects.update(quarter=0)
        Tally.objects.all().delete()
        Study.objects.all().delete()  # Or the lab would go on simulating beside the timing.


def request_for(module, route, role, stagehand):
    stagehand.clear()
    people = regulars()
    if route.method.lower() != "get":  # Writes are made by new people, since some sign out or leave.
        people |= {"owner": make_user("goku_"), "other": make_user("vegeta_")}
    stage = Stage(module, people)
    address, data, options = route.address(stage), route.data(stage), dict(route.options or {})
    if route.method.lower() == "post" and "content_type" not in options:
        data, options["content_type"] = urlencode(data, doseq=True), "application/x-www-form-urlencoded"
    made = getattr(RequestFactory(), route.method.lower())(address, data, **options)
    headers = {name: value for name, value in made.headers.items() if name != "Cookie" and value}
    return Request(people[role], made.method, made.get_full_path(), made.body, headers)


def tabled():
    """Each row as the first role that it admits."""
    stagehand = Stagehand()
    for path in sorted((ROOT / "tests/routes").glob("*.py")):
        module = import_module(f"tests.routes.{path.stem}")
        for route in getattr(module, "ROUTES", []):
            admitted = (
                role
                for role in ("owner", "gm", "other", "visitor")
                if getattr(route, role) != SIGN_IN and getattr(route, role) < 400
            )
            if role := next(admitted, None):
                yield Visit(
                    f"{route.method.upper()} {route.name}, {role}",
                    lambda row=(module, route, role): request_for(*row, stagehand),
                    writes=route.method.lower() != "get",
                )
