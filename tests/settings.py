"""Settings for tests and mypy. They touch no data folder, and never a database that the shell names."""

import os

os.environ["DRAGONWORLD_DATA"] = os.devnull
os.environ["DATABASE_URL"] = "postgres://dragonworld@%2Fnowhere/dragonworld"
os.environ["SECRET_KEY"] = "for tests only"

from dragonworld.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
