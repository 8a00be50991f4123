from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.services import accounts
        from battles.views import aftermath, lab, ladder, listings, practice
        from dragonworld.rules.games import DEFAULT_GAME
        from dragonworld.world import hooks
        from sheets.hooks import SHEET_PANELS

        hooks.NAVIGATION.append(hooks.Link("Fights", "fights", order=10, icon="fight"))
        hooks.HOME.append(hooks.Panel("battles/waiting.html", listings.waiting_panel, order=10))
        hooks.HOME.append(hooks.Panel("battles/unsettled.html", aftermath.waiting_panel, order=12))
        hooks.LANDING.append(hooks.Panel("battles/live_now.html", listings.live_panel, order=10))
        hooks.NAVIGATION.append(hooks.Link("Ladder", "ladder", order=40, icon="trophy"))
        SHEET_PANELS.append(
            hooks.Panel("battles/watching/sheet_panel.html", ladder.sheet_panel, 60, aside=True)
        )
        hooks.EXPORTS.append(accounts.export)
        hooks.ERASERS.append(accounts.erase)
        about = "Begin the next Quarter, and see what is to come."
        hooks.DESK.append(
            hooks.Link(
                "Calendar", "calendar", order=30, who="gm", icon="calendar", about=about, game=DEFAULT_GAME
            )
        )
        practice.install()
        lab.install()
