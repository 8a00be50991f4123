"""The API's description of itself."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dragonworld.server import discovery
from dragonworld.world.rest import Section
from dragonworld.world.rest.schema import document
from dragonworld.world.rest.writing import encode


def sections() -> list[Section]:
    found = (module.api for module in discovery.modules("api") if hasattr(module, "api"))
    return sorted(found, key=lambda section: section.title)


@cache
def _encoded() -> bytes:
    return encode(document(sections()))


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_encoded(), "application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "world/api.html")
