from django.urls import path

from dragonworld.world.views import desk

urlpatterns = [
    path("gm/", desk.desk, name="gm-desk"),
]
