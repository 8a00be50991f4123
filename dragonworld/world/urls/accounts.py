from django.urls import include, path

from dragonworld.world.views import account

urlpatterns = [
    path("accounts/", account.account, name="account"),
    path("accounts/", include("allauth.urls")),
]
