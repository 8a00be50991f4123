from importlib import import_module

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from dragonworld.rules.games import DEFAULT_GAME
        from dragonworld.world import hooks
        from dragonworld.world.hooks import Link, Panel
        from sheets.hooks import SHEET_PANELS
        from sheets.services import gear, personal_data, samples
        from sheets.technique_panels import TECHNIQUE_PANELS, TechniquePanel
        from sheets.views import panels, roster, slots, worth

        for registers_requests in ("afterlife", "custom_techniques", "editing", "gifts", "growth", "mystic"):
            import_module(f"sheets.services.{registers_requests}")
        hooks.NAVIGATION.append(Link("Characters", "characters", 20, icon="users"))
        hooks.DESK += [
            Link(
                "Technique checker",
                "technique-check",
                15,
                icon="search",
                about="Check a forum post's dice and costs. Nothing is created.",
                game=DEFAULT_GAME,
            ),
            Link("NPCs", "npcs", 30, icon="bot", about="Make opponents, one at a time or from a template."),
            Link(
                "Forms, items and traits",
                "admin:sheets_gear_changelist",
                35,
                icon="bag",
                about="Define Transformations, goods, traits and races.",
                game=DEFAULT_GAME,
            ),
        ]
        hooks.HOME += [
            Panel("sheets/home.html#first", roster.first_character_panel, 5),
            Panel("sheets/season/home.html", panels.home_panel, 14),
            Panel("sheets/home.html", roster.home_panel, 40, aside=True),
        ]
        SHEET_PANELS.append(Panel("sheets/techniques/panel.html", slots.panel, 10))
        SHEET_PANELS.append(Panel("sheets/season/panel.html", panels.sheet_panel, 10, aside=True))
        TECHNIQUE_PANELS.append(TechniquePanel("sheets/techniques/worth.html", worth.panel))
        hooks.FOUNDING.append(gear.stock_the_world)
        hooks.SAMPLES.append(samples.add)
        hooks.EXPORTS.append(personal_data.export)
        hooks.ERASERS.append(personal_data.erase)
