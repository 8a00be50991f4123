"""What other modules add to a sheet's page, from their app's `ready`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from sheets.models import Character


@dataclass(frozen=True)
class SheetPanel:
    """A template beside the skills. `context` returns None to leave the panel out."""

    template: str
    context: Callable[[HttpRequest, Character], dict[str, Any] | None]
    order: int = 50
    aside: bool = False  # in the narrow column


SHEET_PANELS: list[SheetPanel] = []
