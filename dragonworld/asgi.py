import os

import django

from dragonworld.server import web

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dragonworld.settings")
django.setup()


def updates(fight: int, after: int) -> list[tuple[int, str]] | None:
    from battles import live

    return live.updates(fight, after)


application = web.application(updates)
