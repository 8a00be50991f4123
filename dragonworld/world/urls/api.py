from django.urls import include, path
from django.views.generic import RedirectView

from dragonworld.world.rest.views import routes
from dragonworld.world.views import api

urlpatterns = [
    path("api/", RedirectView.as_view(pattern_name="api-docs"), name="api"),
    path("api/docs/", api.docs, name="api-docs"),
    path("api/schema/", api.schema, name="api-schema"),
    path("api/", include(routes(call for section in api.sections() for call in section.calls))),
]
