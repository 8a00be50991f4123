"""The games on offer: each package here that has a `RULESET`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from dragonworld import rules
from dragonworld.rules.ruleset import Ruleset

DEFAULT_GAME = "dragon-world"


@cache
def games() -> dict[str, Ruleset[Any]]:
    """Every game by its key, the default one first."""
    packages = (import_module(f"{rules.__name__}.{m.name}") for m in iter_modules(rules.__path__) if m.ispkg)
    found = [package.RULESET for package in packages if hasattr(package, "RULESET")]
    return {game.key: game for game in sorted(found, key=lambda game: (game.key != DEFAULT_GAME, game.name))}
