"""The real settings, plus the bare view."""

from dragonworld.settings import *  # noqa: F403
from dragonworld.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.bench.bare"]
ROOT_URLCONF = "tests.bench.bare.urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
