"""Libraries register models that would let an edit go round the services. Accounts are on the People page."""

from django.apps import apps
from django.contrib import admin

for label in ("account", "auth", "socialaccount"):
    for model in apps.get_app_config(label).get_models():
        if admin.site.is_registered(model):
            admin.site.unregister(model)
