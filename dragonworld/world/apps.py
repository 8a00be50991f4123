from django.apps import AppConfig


class WorldConfig(AppConfig):
    name = "dragonworld.world"
    label = "world"
    default_auto_field = "django.db.models.BigAutoField"
