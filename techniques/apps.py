from django.apps import AppConfig


class TechniquesConfig(AppConfig):
    name = "techniques"

    def ready(self) -> None:
        from dragonworld.world import hooks
        from techniques.services import personal_data, queue
        from techniques.views import requests

        hooks.NAVIGATION.append(hooks.Link("Techniques", "techniques", 30, icon="flame"))
        hooks.DESK.append(
            hooks.Link(
                "Approval queue",
                "admin:techniques_submission_changelist",
                10,
                icon="check",
                about="Techniques and other requests, oldest first.",
                waiting=lambda: queue.waiting().count(),
            )
        )
        hooks.HOME.append(hooks.Panel("techniques/requests.html#verdicts", requests.verdicts_panel, 30))
        hooks.HOME.append(hooks.Panel("techniques/requests.html#queue", requests.queue_panel, 35))
        hooks.EXPORTS.append(personal_data.export)
        hooks.ERASERS.append(personal_data.erase)
