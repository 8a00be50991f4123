"""Wiring. What a host may set is read from the environment and from settings.env in the data folder."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from dragonworld.server import cluster, folder
from dragonworld.world.settings import *  # noqa: F403
from dragonworld.world.settings import CONTEXT_PROCESSORS, WORLD_MIDDLEWARE

django_stubs_ext.monkeypatch()  # Lets ModelAdmin[Fight] and the like be written at run time.

DATA = folder.data_folder()
env = environ.Env()
if (DATA / "settings.env").exists():
    env.read_env(DATA / "settings.env")

# A wheel carries templates and static files inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").exists() else PACKAGE.parent

DEBUG = False
SECRET_KEY: str = env.str("SECRET_KEY", "") or folder.secret_key(DATA)
SITE_URL: str = env.str("SITE_URL", "http://localhost:8000").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

PROJECT_APPS = ["battles", "sheets", "techniques", "dragonworld.world"]
INSTALLED_APPS = [
    *PROJECT_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    *WORLD_MIDDLEWARE,
]
ROOT_URLCONF = "dragonworld.urls"

DATABASE: dict[str, Any]
if env.str("DATABASE_URL", ""):
    PRIVATE_CLUSTER = None
    DATABASE = env.db("DATABASE_URL")
else:
    PRIVATE_CLUSTER = cluster.Cluster(DATA)
    DATABASE = {
        "HOST": PRIVATE_CLUSTER.host,
        "PORT": cluster.PORT,
        "NAME": cluster.NAME,
        "USER": cluster.NAME,
    }
DATABASES = {
    "default": DATABASE
    | {
        "ENGINE": "django.db.backends.postgresql",
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": DATABASE.get("OPTIONS", {}) | {"pool": {"min_size": 1, "max_size": 16, "timeout": 10}},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# In the database, so that rate limits hold across processes.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                *CONTEXT_PROCESSORS,
            ],
        },
    },
    # For the fragments that are rendered on every move.
    {"BACKEND": "django.template.backends.jinja2.Jinja2", "DIRS": [ASSETS / "templates" / "jinja2"]},
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]

TIME_ZONE = "UTC"
USE_I18N = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        # Signing in with Discord is a form that redirects there.
        "form-action": [SELF, "https://discord.com"],
    }
}

REST_FRAMEWORK: dict[str, Any] = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
SPECTACULAR_SETTINGS = {"SWAGGER_UI_DIST": "SIDECAR", "SWAGGER_UI_FAVICON_HREF": "SIDECAR"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
