from battles.views import aftermath
from dragonworld.world import hooks


def install() -> None:
    hooks.HOME.append(hooks.Panel("battles/unsettled.html", aftermath.waiting_panel, order=12))
    about = "Begin the next Quarter, and see what is to come."
    hooks.DESK.append(hooks.Link("Calendar", "calendar", order=30, who="gm", icon="calendar", about=about))
