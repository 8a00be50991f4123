from django.urls import path

from techniques.views import catalogue, requests

urlpatterns = [
    path("techniques/", catalogue.catalogue, name="techniques"),
    path("techniques/book/<slug:slug>/", catalogue.entry, name="technique"),
    path("rulings/", catalogue.all_rulings, name="rulings"),
    path("requests/<int:pk>/withdraw/", requests.withdraw, name="request-withdraw"),
    path("requests/<int:pk>/dismiss/", requests.dismiss, name="request-dismiss"),
]
