from django.apps import AppConfig
from django.contrib.admin import apps as admin


class WorldConfig(AppConfig):
    name = "dragonworld.world"
    label = "world"
    default_auto_field = "django.db.models.BigAutoField"


class GmAdminConfig(admin.AdminConfig):
    default = False
    default_site = "dragonworld.world.admin_site.GmSite"
