"""Settings for accounts, which dragonworld.settings imports."""

CONTEXT_PROCESSORS: list[str] = []
WORLD_MIDDLEWARE: list[str] = []
