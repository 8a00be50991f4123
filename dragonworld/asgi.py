import os

import django

from dragonworld.server import web

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dragonworld.settings")
django.setup()

from battles import live  # noqa: E402
from battles.api import stream  # noqa: E402

application = web.application({"/battles/": live.updates, "/api/fights/": stream.updates})
