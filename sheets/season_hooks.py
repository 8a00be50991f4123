from dragonworld.world import hooks
from sheets.hooks import SHEET_PANELS, SheetPanel
from sheets.services import afterlife  # noqa: F401 (it registers a kind of request)
from sheets.views import travel


def install() -> None:
    SHEET_PANELS.append(SheetPanel("sheets/season/panel.html", travel.sheet_panel, order=10, aside=True))
    hooks.HOME.append(hooks.Panel("sheets/season/home.html", travel.home_panel, order=14))
