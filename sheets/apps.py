from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        """Each `*_hooks` module adds its panels, links and kinds of request."""
        for module in iter_modules([self.path]):
            if module.name.endswith("_hooks"):
                import_module(f"sheets.{module.name}").install()
