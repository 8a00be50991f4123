from allauth.account import views as allauth
from allauth.socialaccount import views as social
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from dragonworld.world.views import account, entrance

# Only the parts of django-allauth that this site uses are served.
urlpatterns = [
    path("setup/<slug:secret>/", entrance.first_gm, name="setup"),
    path("join/<slug:code>/", entrance.join, name="join"),
    path("accounts/signup/", allauth.signup, name="account_signup"),
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/suspended/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path("accounts/password/set/", allauth.password_set, name="account_set_password"),
    path("accounts/password/reset/", entrance.forgotten, name="account_reset_password"),
    path(
        "accounts/password/reset/done/",
        RedirectView.as_view(url="/"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^accounts/password/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[\w-]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("accounts/", include("allauth.socialaccount.providers.discord.urls")),
    path("accounts/discord/signup/", social.signup, name="socialaccount_signup"),
    path(
        "accounts/discord/cancelled/",
        RedirectView.as_view(pattern_name="account_login"),
        name="socialaccount_login_cancelled",
    ),
    path("accounts/discord/unlink/", account.unlink_discord, name="discord-unlink"),
    path("accounts/", account.account, name="account"),
    path("accounts/details/", account.sign_in_details, name="account-details"),
    path("accounts/email/<str:key>/", account.confirm_email, name="email-confirm"),
    path("accounts/tokens/", account.api_tokens, name="api-tokens"),
    path("accounts/tokens/<int:pk>/revoke/", account.revoke_token, name="api-token-revoke"),
    path("accounts/data/", account.own_data, name="account-data"),
    path("accounts/data/export/", account.export, name="account-export"),
]
