from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.services import accounts, lab
        from battles.views import aftermath, ladder, listings
        from dragonworld.rules.games import DEFAULT_GAME
        from dragonworld.world import hooks
        from dragonworld.world.hooks import Link, Panel
        from sheets.hooks import SHEET_PANELS

        hooks.NAVIGATION += [
            Link("Fights", "fights", order=10, icon="fight"),
            Link("Practice", "practice", order=35, icon="bot"),
            Link("Ladder", "ladder", order=40, icon="trophy"),
            Link("Lab", "lab", order=50, who="player", icon="flask"),
        ]
        about = "Begin the next Quarter, and see what is to come."
        hooks.DESK.append(
            Link("Calendar", "calendar", order=30, who="gm", icon="calendar", about=about, game=DEFAULT_GAME)
        )
        hooks.HOME += [
            Panel("battles/waiting.html", listings.waiting_panel, order=10),
            Panel("battles/unsettled.html", aftermath.waiting_panel, order=12),
        ]
        hooks.LANDING.append(Panel("battles/live_now.html", listings.live_panel, order=10))
        hooks.LANDING_ACTIONS.append(Panel("battles/practice.html#lesson", lambda request: {}))
        SHEET_PANELS.append(Panel("battles/watching/sheet_panel.html", ladder.sheet_panel, 60, aside=True))
        hooks.EXPORTS += [accounts.export, lab.export]
        hooks.ERASERS += [accounts.erase, lab.erase]
