from importlib import import_module

from dragonworld.world import hooks
from sheets.services import accounts, gear, samples
from sheets.views import roster


def install() -> None:
    for registers_requests in ("editing", "gifts", "growth", "mystic"):
        import_module(f"sheets.services.{registers_requests}")
    hooks.NAVIGATION.append(hooks.Link("Characters", "characters", order=20, icon="users"))
    hooks.DESK += [
        hooks.Link(
            "NPCs", "npcs", order=30, icon="bot", about="Make opponents, one at a time or from a template."
        ),
        hooks.Link(
            "Forms, items and traits",
            "admin:sheets_gear_changelist",
            order=35,
            icon="bag",
            about="Define Transformations, goods, traits and races.",
        ),
    ]
    hooks.HOME.append(hooks.Panel("sheets/home.html", roster.home_panel, order=40, aside=True))
    hooks.FOUNDING.append(gear.stock_the_world)
    hooks.SAMPLES.append(samples.add)
    hooks.EXPORTS.append(accounts.export)
    hooks.ERASERS.append(accounts.erase)
