"""Panels beside a custom technique's numbers, in the builder and in the approval queue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from sheets.models import Character
from techniques.texts import Text


@dataclass(frozen=True)
class TechniquePanel:
    """`context` returns None to leave the panel out. A panel's own inputs come back with the request."""

    template: str
    context: Callable[[HttpRequest, Text, Character | None], dict[str, Any] | None]


TECHNIQUE_PANELS: list[TechniquePanel] = []


def rendered(request: HttpRequest, text: Text, character: Character | None) -> list[SafeString]:
    contexts = ((panel, panel.context(request, text, character)) for panel in TECHNIQUE_PANELS)
    return [render_to_string(panel.template, context, request) for panel, context in contexts if context]
