from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.services import accounts
        from battles.views import aftermath, listings, practice
        from dragonworld.world import hooks

        hooks.NAVIGATION.append(hooks.Link("Fights", "fights", order=10, icon="fight"))
        hooks.HOME.append(hooks.Panel("battles/waiting.html", listings.waiting_panel, order=10))
        hooks.HOME.append(hooks.Panel("battles/unsettled.html", aftermath.waiting_panel, order=12))
        hooks.LANDING.append(hooks.Panel("battles/live_now.html", listings.live_panel, order=10))
        hooks.EXPORTS.append(accounts.export)
        hooks.ERASERS.append(accounts.erase)
        about = "Begin the next Quarter, and see what is to come."
        hooks.DESK.append(
            hooks.Link("Calendar", "calendar", order=30, who="gm", icon="calendar", about=about)
        )
        practice.install()
