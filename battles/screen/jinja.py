from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.urls import reverse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dragonworld.world.templatetags import world


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


environment = Environment(
    loader=FileSystemLoader(settings.ASSETS / "templates" / "jinja2"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
environment.filters.update(
    big=lru_cache(4096)(world.big), when=lru_cache(1024)(world.when), prose=world.prose
)
environment.globals.update(url=url, icon=cache(world.icon))


@cache
def macros(name: str) -> Any:
    return environment.get_template(f"battles/{name}.html").module
