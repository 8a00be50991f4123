"""What other apps add to a sheet's page, from their `AppConfig.ready`."""

from dragonworld.world.hooks import Panel
from sheets.models import Character

SHEET_PANELS: list[Panel[[Character]]] = []
