import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client

from dragonworld.world import hooks
from dragonworld.world.errors import Denied, TooOften
from dragonworld.world.jobs.outbox import send_email
from dragonworld.world.models import ApiToken, Tally, User
from dragonworld.world.services import accounts, governing, invitations, limits, people, setup, tokens
from tests.cast import PASSWORD, make_user

pytestmark = pytest.mark.django_db
NEW = "a different phrase"


def sign_up(client, name, path="/accounts/signup/", **more):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more)


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": name, "password": password}, **options)


def mailed_link(mail):
    send_email()
    return re.search(r"http://\S+", mail.pop().body)[0]


def choose_password(client, link):
    form = client.get(link, follow=True)
    return client.post(form.request["PATH_INFO"], {"password1": NEW, "password2": NEW}, follow=True)


@pytest.mark.parametrize(
    "name", ["孫悟空", "Вегета", "पिकोलो", "พิคโกโร่", "غوكو", "Mr. Satan", "Ｇｏｋｕ", "E\u0301clair"]
)
def test_a_name_in_any_script_signs_up_and_in(name):
    sign_up(Client(), name)
    sign_in(client := Client(), f" {name.upper()} ")
    assert get_user(client) == User.objects.get()


@pytest.mark.parametrize("name", ["ВЕГЕТА", "<b>", "a\u202eb", "...", "Deleted #1", "x" * 41])
def test_a_taken_or_misleading_name_is_refused(client, name):
    make_user("Вегета")
    assert "username" in sign_up(client, name).context["form"].errors


def test_the_first_gms_link_works_once(client, monkeypatch):
    monkeypatch.setattr(hooks, "SAMPLES", [(sampled := []).append])
    stale, link = setup.first_gm_path(), setup.first_gm_path()
    assert client.get(stale).status_code == 403
    sign_up(client, "kami", link, world_name="Universe 7", samples="on")
    assert sampled == [get_user(client)] == list(User.objects.gms())
    assert sign_up(Client(), "popo", link, world_name="Mine").status_code == 403
    assert setup.first_gm_path() is None


def test_a_closed_world_takes_as_many_as_were_invited(gm):
    governing.change_settings(by=gm, open_signup=False)
    invitation = invitations.create(by=gm, note="", uses=1)
    sign_up(Client(), "stranger")
    friends = {"first": Client(), "second": Client()}
    for client in friends.values():
        client.get(f"/join/{invitation.code}/")
    for name, client in friends.items():
        sign_up(client, name)
    assert {user.username for user in User.objects.all()} == {"kami", "first"}


def test_guessing_a_password_is_stopped_from_any_address(client, owner):
    for number in range(10):
        sign_in(client, "GOKU", "wrong", REMOTE_ADDR=f"192.0.2.{number}")
    assert "Too many failed tries" in sign_in(client, "goku").text


def test_a_forged_header_does_not_lift_the_limit_on_sign_ups(client):
    forged = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(21)]
    statuses = [client.post("/accounts/signup/", headers=headers).status_code for headers in forged]
    assert statuses == [200] * 20 + [429]
    assert client.post("/accounts/signup/", REMOTE_ADDR="192.0.2.1").status_code == 200


def test_the_admin_has_no_sign_in_of_its_own(client, gm):
    client.post("/admin/login/", {"username": "kami", "password": PASSWORD})
    assert get_user(client).is_anonymous


def test_a_limit_holds_across_connections_and_then_resets(transactional_db):
    def use(_):
        try:
            return limits.limit(what="wishes", who=1, most=3, seconds=60) is None
        except TooOften:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(use, range(16))) == 3
    Tally.objects.update(resets_at="2020-01-01T00:00Z")
    assert use(None)


def test_a_gms_reset_link_works_once(client, gm, owner):
    link = people.reset_link(by=gm, user=owner)
    choose_password(client, link)
    assert get_user(client).check_password(NEW)
    assert "has been used" in Client().get(link, follow=True).text


def test_an_address_counts_only_once_confirmed(mail, owner, other, client_for):
    client = client_for(owner)
    client.post("/accounts/details/", {"address": "goku@example.org"})
    link = mailed_link(mail)
    assert client_for(other).post(link).status_code == 400
    assert get_user(client).email == ""
    client.post(link)
    assert get_user(client).email == "goku@example.org"


def test_a_reset_is_mailed_without_saying_who_has_an_account(mail, client):
    make_user("gohan", email="gohan@example.org")
    for name in ("nobody", "Gohan@Example.org"):
        assert "on its way" in client.post("/accounts/password/reset/", {"name": name}, follow=True).text
    choose_password(client, mailed_link(mail))
    assert get_user(client).check_password(NEW)


def test_a_token_is_shown_once_stored_hashed_and_revocable(owner, other, client_for):
    client = client_for(owner)
    secret = client.post("/accounts/tokens/", {"name": "bot"}).context["secret"]
    assert secret not in client.post("/accounts/tokens/", {"name": "bot"}).text + str(
        ApiToken.objects.values().get()
    )
    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"
    client_for(other).post(revoke)
    assert tokens.authenticate(secret=secret).user == owner
    client.post(revoke)
    assert tokens.authenticate(secret=secret) is None


def test_an_export_holds_every_apps_part_and_no_secret(owner, client_for, monkeypatch):
    monkeypatch.setattr(hooks, "EXPORTS", [*hooks.EXPORTS, lambda user: {"power": 10**30}])
    token, _ = tokens.issue(user=owner, name="bot")
    export = client_for(owner).get("/accounts/data/export/")
    assert (export.json()["format"], export.json()["power"]) == (1, 10**30)
    assert token.digest not in export.text
    assert owner.password not in export.text


def test_deleting_an_account_needs_its_password_and_frees_its_name(owner, client_for, monkeypatch):
    monkeypatch.setattr(hooks, "ERASERS", [*hooks.ERASERS, (erased := []).append])
    client, elsewhere = client_for(owner), client_for(owner)
    tokens.issue(user=owner, name="bot")
    client.post("/accounts/data/", {"proof": "wrong"})
    assert not erased
    client.post("/accounts/data/", {"proof": PASSWORD})
    assert erased == [owner]
    assert get_user(elsewhere).is_anonymous
    assert not ApiToken.objects.exists()
    sign_up(client, "goku")
    assert get_user(client).pk > owner.pk


def test_the_last_gm_cannot_leave(gm):
    with pytest.raises(Denied, match="needs a GM"):
        accounts.delete(user=gm)


@pytest.fixture
def through_discord(discord, settings, monkeypatch):
    settings.DISCORD_SIGN_IN = True
    keys = {"APP": {"client_id": "id", "secret": "secret"}}
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": settings.SOCIALACCOUNT_PROVIDERS["discord"] | keys}
    monkeypatch.setattr(DiscordOAuth2Adapter, "access_token_url", f"{discord.url}/oauth2/token")
    monkeypatch.setattr(DiscordOAuth2Adapter, "profile_url", f"{discord.url}/users/@me")

    def go(client, process="login"):
        asked = parse_qs(urlsplit(client.post(f"/accounts/discord/login/?process={process}").url).query)
        assert asked["scope"] == ["identify"]
        return client.get(
            "/accounts/discord/login/callback/", {"code": "c", "state": asked["state"]}, follow=True
        )

    return go


def test_discord_signs_up_and_then_in(through_discord, discord, client):
    assert "Choose your name" in through_discord(client).text
    client.post("/accounts/discord/signup/", {"username": "ブルマ"})
    through_discord(again := Client())
    user = get_user(again)
    assert (user.username, user.discord_id) == ("ブルマ", discord.profile["id"])
    assert "Set a password first" in again.post("/accounts/discord/unlink/").text


def test_discord_is_no_way_round_an_invitation(through_discord, client, gm):
    governing.change_settings(by=gm, open_signup=False)
    assert "By invitation only" in through_discord(client).text


def test_a_discord_account_links_to_one_player(through_discord, discord, owner, other, client_for):
    client = client_for(owner)
    through_discord(client, "connect")
    assert "another player" in through_discord(client_for(other), "connect").text
    client.post("/accounts/", {"discord_id": "5" * 18})
    assert User.objects.get(discord_id=discord.profile["id"]) == owner
    assert "bulma" in client.get("/accounts/details/").text
    client.post("/accounts/discord/unlink/")
    assert get_user(client).discord_id == ""


def test_pings_are_each_persons_choice(owner, client_for):
    client = client_for(owner)
    assert client.get("/accounts/").context["form"]["discord_topics"].value() == owner.discord_topics
    assert "long number" in client.post("/accounts/", {"discord_id": "goku#1234"}).text
    client.post("/accounts/", {"discord_id": f" {'5' * 18} ", "discord_topics": ["result"]})
    assert (get_user(client).discord_id, get_user(client).discord_topics) == ("5" * 18, ["result"])
