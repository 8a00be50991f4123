from django.urls import path

from dragonworld.world.views import home, inbox

urlpatterns = [
    path("", home.home, name="home"),
    path("about/", home.about, name="about"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<int:pk>/", inbox.follow, name="notice"),
    path("inbox/read/<int:through>/", inbox.read_all, name="inbox-read"),
]
