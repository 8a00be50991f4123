from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.urls import reverse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dragonworld.rules.board import Figure
from dragonworld.world.templatetags import world


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def figure(odds: Figure) -> str:
    """A chance is never rounded to a certainty."""
    if not odds.chance:
        return f"{odds.value:,.1f}"
    if 1e-9 < odds.value < 0.01 or 0.99 < odds.value < 1 - 1e-9:
        return "<1%" if odds.value < 0.5 else ">99%"
    return f"{odds.value:.0%}"


environment = Environment(
    loader=FileSystemLoader(settings.ASSETS / "templates" / "jinja2"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
environment.filters.update(big=lru_cache(4096)(world.big), when=lru_cache(1024)(world.when), figure=figure)
environment.globals.update(url=url, icon=cache(world.icon))


@cache
def macros(name: str) -> Any:
    return environment.get_template(f"battles/{name}.html").module
