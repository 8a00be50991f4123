"""Wiring. What a host may set is read from the environment and from settings.env in the data folder."""

from pathlib import Path

import django_stubs_ext
from django.http.request import split_domain_port
from django.utils.csp import CSP

from dragonworld.server import cluster, config, folder

django_stubs_ext.monkeypatch()  # Lets ModelAdmin[Fight] and the like be written at run time.

DATA = folder.data_folder()
config.load(DATA / "settings.env")

# Not before now, since they read the environment.
from dragonworld.world.settings import *  # noqa: E402, F403
from dragonworld.world.settings import CONTEXT_PROCESSORS, WORLD_MIDDLEWARE  # noqa: E402

# A wheel carries templates and static files inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").exists() else PACKAGE.parent

DEBUG = False
SECRET_KEY = config.text("SECRET_KEY") or folder.secret_key(DATA)

SITE = config.site(f"http://127.0.0.1:{config.number('DRAGONWORLD_PORT', 8000)}")
SITE_URL = SITE.geturl()
ALLOWED_HOSTS = [split_domain_port(SITE.netloc)[0], "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

# A site with an address of its own is reached through a proxy, which says who each visitor is.
LOCAL_PROXY = "127.0.0.1, ::1" if config.text("SITE_URL") else ""
TRUSTED_PROXIES = config.text("TRUSTED_PROXIES", LOCAL_PROXY).replace(",", " ").split()
HTTPS = SITE.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS

MAX_STREAMS = config.number("MAX_STREAMS", 10_000)
MAX_STREAMS_PER_ADDRESS = config.number("MAX_STREAMS_PER_ADDRESS", 100)
DAILY_BACKUPS = config.number("DAILY_BACKUPS", 14)

MAILERS = {"default": config.mailer()}
EMAIL_ENABLED = bool(config.text("EMAIL_URL"))
DEFAULT_FROM_EMAIL = config.text("EMAIL_FROM", f"Dragon World <noreply@{SITE.hostname}>")

PROJECT_APPS = ["battles", "sheets", "techniques", "dragonworld.world"]
INSTALLED_APPS = [
    *PROJECT_APPS,
    "dragonworld.world.apps.GmAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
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
SESSION_ENGINE = "dragonworld.server.sessions"
AUTHENTICATION_BACKENDS = ["dragonworld.server.sessions.Backend"]

PRIVATE_CLUSTER = None if config.text("DATABASE_URL") else cluster.Cluster(DATA)
DATABASES = {
    "default": config.database(PRIVATE_CLUSTER.conninfo() if PRIVATE_CLUSTER else config.text("DATABASE_URL"))
}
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
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                *CONTEXT_PROCESSORS,
            ],
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},  # Uploads are kept in Postgres.
    "staticfiles": {"BACKEND": "dragonworld.server.static.VersionedStorage"},
}

TIME_ZONE = "UTC"
USE_I18N = False

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "base-uri": [CSP.NONE],
    "object-src": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
    # Signing in with Discord is a form that redirects there.
    "form-action": [CSP.SELF, "https://discord.com"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "dragonworld.server.logs.Discreet",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "filters": {"wrong_host": {"()": "dragonworld.server.logs.WrongHost"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["wrong_host"]},
        "psycopg.pool": {"level": "ERROR"},  # It would repeat an outage once for each connection.
    },
}
