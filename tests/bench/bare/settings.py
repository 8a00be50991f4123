"""The real settings, plus the bare view."""

from dragonworld.settings import *  # noqa: F403
from dragonworld.settings import AUTHENTICATION_BACKENDS, INSTALLED_APPS

INSTALLED_APPS += ["tests.bench.bare"]
AUTHENTICATION_BACKENDS += ["django.contrib.auth.backends.ModelBackend"]
ROOT_URLCONF = "tests.bench.bare.urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
