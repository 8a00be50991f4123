from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import season_hooks
        from battles.services import accounts
        from battles.views import listings
        from dragonworld.world import hooks

        hooks.NAVIGATION.append(hooks.Link("Fights", "fights", order=10, icon="fight"))
        hooks.HOME.append(hooks.Panel("battles/waiting.html", listings.waiting_panel, order=10))
        hooks.LANDING.append(hooks.Panel("battles/live_now.html", listings.live_panel, order=10))
        hooks.EXPORTS.append(accounts.export)
        hooks.ERASERS.append(accounts.erase)
        season_hooks.install()
