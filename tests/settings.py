"""Settings for tests and mypy. They touch no data folder, and never a database that the shell names."""

import os
from random import Random

from dragonworld.rules import dice

os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "postgres://dragonworld@%2Fnone/dragonworld")
if "TEST_DATABASE_URL" not in os.environ:  # Only a test's own server is given one, and a folder with it.
    os.environ["DRAGONWORLD_DATA"] = os.devnull
    os.environ["DISCORD_API"] = "nowhere"
    for name in ("SITE_URL", "EMAIL_URL"):
        os.environ.pop(name, None)
os.environ["SECRET_KEY"] = "for tests only"

from dragonworld.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# The site's dice fall the same way in every run, in tests' own servers too, so that no test depends on luck.
SEED = os.environ.get("SEED", "0")
LUCK = Random(SEED)
dice.SystemRandom = lambda: LUCK
