"""Joins techniques to the sheet's page, the approval queue and the GM's desk."""

from importlib import import_module

from dragonworld.world import hooks
from sheets.hooks import SHEET_PANELS, SheetPanel
from sheets.views import slots


def install() -> None:
    import_module("sheets.services.custom_techniques")  # registers its kind of request
    SHEET_PANELS.append(SheetPanel("sheets/techniques/panel.html", slots.panel, 10))
    about = "Check a forum post's dice and costs. Nothing is created."
    hooks.DESK.append(hooks.Link("Technique checker", "technique-check", 15, icon="search", about=about))
