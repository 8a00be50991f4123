"""Finds the apps' modules, so that adding a page, an admin or a job means adding one file."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.conf import settings


def modules(package: str) -> list[ModuleType]:
    """Import `package` of each of our apps, and every module in it."""
    found = []
    for app in settings.PROJECT_APPS:
        if find_spec(name := f"{app}.{package}"):
            found.append(parent := import_module(name))
            children = pkgutil.iter_modules(getattr(parent, "__path__", []), f"{name}.")
            found += [import_module(child.name) for child in children]
    return found
