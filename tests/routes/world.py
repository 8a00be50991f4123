import pytest
from django.contrib.contenttypes.models import ContentType

from dragonworld.world.models import Location, Notice
from dragonworld.world.services import invitations, mailboxes, tokens, worlds
from tests.routes.table import SIGN_IN, Route, for_gms


def anyone(name, status=200, **row):
    return Route(name, visitor=status, other=status, owner=status, gm=status, **row)


def players(name, status=200, **row):
    return Route(name, visitor=SIGN_IN, other=status, owner=status, gm=status, **row)


def gms(name, status=200, **row):
    return Route(name, visitor=SIGN_IN, other=403, owner=403, gm=status, **row)


@pytest.fixture
def notice(owner):
    return Notice.objects.create(user=owner, topic="news", text="News", url="/about/")


@pytest.fixture
def invitation(gm):
    return invitations.create(by=gm, note="", uses=1)


@pytest.fixture
def place(db):
    worlds.current()
    return Location.objects.get(role="")


ROUTES = [
    anyone("home"),
    anyone("about"),
    players("inbox"),
    players("notice", 302, args=lambda s: [s.notice.pk]),
    players("inbox-read", 302, method="post", args=lambda s: [s.notice.pk]),
    anyone("setup", 403, args=lambda s: ["not-the-secret"]),
    anyone("join", 302, args=lambda s: [s.invitation.code]),
    Route("account_signup", visitor=200, other=302, owner=302, gm=302),
    Route("account_login", visitor=200, other=302, owner=302, gm=302),
    anyone("account_logout", 302, method="post"),
    anyone("account_inactive"),
    players("account_change_password"),
    players("account_set_password", 302),
    anyone("account_reset_password"),
    anyone("account_reset_password_from_key", args=lambda s: ["1", "expired"]),
    anyone("account_reset_password_from_key_done", 302),
    anyone("discord_login", 404),
    anyone("discord_callback", 404),
    anyone("socialaccount_signup", 302),
    anyone("socialaccount_login_cancelled", 302),
    players("discord-unlink", 302, method="post"),
    players("account"),
    players("account-details"),
    Route(
        "email-confirm",
        visitor=SIGN_IN,
        other=400,
        owner=200,
        gm=400,
        args=lambda s: [mailboxes._signer(s.owner).sign_object("goku@example.org")],
    ),
    players("api-tokens"),
    players(
        "api-token-revoke", 302, method="post", args=lambda s: [tokens.issue(user=s.owner, name="a")[0].pk]
    ),
    players("account-data"),
    players("account-export"),
    *map(gms, ["gm-desk", "gm-audit", "gm-world", "gm-location-new", "gm-people", "gm-discord"]),
    gms("gm-location", args=lambda s: [s.place.pk]),
    gms("gm-location-delete", 302, method="post", args=lambda s: [s.place.pk]),
    gms("gm-person", args=lambda s: [s.owner.pk]),
    gms("gm-invitation-withdraw", 302, method="post", args=lambda s: [s.invitation.pk]),
    gms("admin:login", 302),
    for_gms("admin:index"),
    for_gms("admin:app_list", args=lambda s: ["techniques"]),
    for_gms("admin:jsi18n"),
    for_gms("admin:autocomplete", 403),
    for_gms("admin:password_change", 302),
    for_gms("admin:password_change_done"),
    Route("admin:logout", visitor=302, other=302, owner=302, gm=200, method="post"),
    for_gms("admin:view_on_site", 404, args=lambda s: [ContentType.objects.get_for_model(Location).pk, 0]),
    for_gms("admin/(?P<url>.*)$", 404, args=lambda s: ["nothing/"]),
]
