"""Lists that the higher apps add to from their `AppConfig.ready`, so that this app imports none of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate, Literal

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from dragonworld.world.models import User


@dataclass(frozen=True)
class Link:
    label: str
    url_name: str
    order: int = 50
    who: Literal["anyone", "player", "gm"] = "anyone"
    icon: str = "spark"
    about: str = ""  # one line under the label, on the GM's desk
    waiting: Callable[[], int] | None = None  # how many things there want a GM
    game: str = ""  # shown only while the world offers this game

    @cached_property
    def url(self) -> str:
        return reverse(self.url_name)


@dataclass(frozen=True)
class Panel[**About]:
    """A template on a shared page. `context` returns None to leave the panel out.

    A panel whose context has a false `due` asks nothing of the reader, and goes after those that do.
    """

    template: str
    context: Callable[Concatenate[HttpRequest, About], dict[str, Any] | None]
    order: int = 50
    aside: bool = False  # in the narrow column


def rendered(panels: Iterable[Panel[...]], request: HttpRequest, *about: object) -> list[str]:
    found = [(panel, context) for panel in panels if (context := panel.context(request, *about)) is not None]
    found.sort(key=lambda each: (not each[1].get("due", True), each[0].order))
    return [render_to_string(panel.template, context, request) for panel, context in found]


NAVIGATION = [Link("GM", "gm-desk", order=90, who="gm", icon="crown")]
DESK = [
    Link(
        "World and house rules",
        "gm-world",
        60,
        icon="sliders",
        about="Games, clocks, the calendar and locations.",
    ),
    Link("People", "gm-people", 65, icon="users", about="GMs, suspensions, invitations and password resets."),
    Link("Discord and e-mail", "gm-discord", 70, icon="chat", about="Channels, and what waits to be sent."),
    Link("Audit log", "gm-audit", 80, icon="eye", about="Everything that any GM has done."),
    Link("Admin", "admin:index", 90, icon="list", about="Search and edit the world's records."),
]
FOOTER = [Link("API", "api-docs", order=50), Link("About and credits", "about", order=90)]
HOME: list[Panel[[]]] = []
LANDING: list[Panel[[]]] = []
LANDING_ACTIONS: list[Panel[[]]] = []  # buttons beside "Sign up"

# Each is called once, when the world is founded, to add starting data.
FOUNDING: list[Callable[[], None]] = []
# Each is called with the first GM, if they ask for sample data.
SAMPLES: list[Callable[[User], None]] = []
# Each returns its app's part of a person's own data, as JSON values under keys of its choosing.
EXPORTS: list[Callable[[User], dict[str, Any]]] = []
# Each is called in the transaction that deletes an account. The user's row stays, without a name.
ERASERS: list[Callable[[User], None]] = []
