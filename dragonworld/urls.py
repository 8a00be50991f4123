from django.contrib import admin
from django.urls import URLPattern, URLResolver, path

from dragonworld.server import discovery
from dragonworld.server.health import healthz, server_error

discovery.modules("admin")

handler500 = server_error

urlpatterns: list[URLPattern | URLResolver] = [
    # Django tries routes in order, so the fight page's come first.
    *(route for module in discovery.modules("urls") for route in getattr(module, "urlpatterns", [])),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]
