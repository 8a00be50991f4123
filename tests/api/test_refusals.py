"""Whatever is wrong, the answer has one shape. The client checks that shape on every call."""

from unittest import mock

import pytest
from django.db import OperationalError
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dragonworld.world.models import ApiToken, User
from dragonworld.world.rest import callers
from sheets.models import Character
from tests.api.client import Api, secret_of
from tests.sheets.factories import make_character


def test_an_unknown_address_says_where_to_look(db):
    for path in ("nowhere/", "fights", "fights/x/", "fights/-1/"):
        refusal = Api().post(path, {}, status=404)
        assert refusal["code"] == "not_found"
        assert "/api/docs/" in refusal["message"]


@pytest.mark.parametrize("method", ["post", "delete", "options", "trace", "brew"])
def test_a_wrong_method_names_the_right_ones(db, method):
    response = Api().send(method, "world/")
    assert (response.value["code"], response["Allow"]) == ("method_not_allowed", "GET, PATCH, HEAD")


@pytest.mark.parametrize(
    ("body", "field", "said"),
    [
        (b'{"name": ', None, "JSON"),
        (b"name=Goku", None, "JSON"),
        (b'{"name": "\xff"}', None, "UTF-8"),
        (b'{"name": "\\ud83d"}', None, "JSON"),
        (b'{"name": "\\udc00 Goku"}', None, "surrogate"),
        (b'{"name": "Go\\u0000ku"}', None, "NUL"),
        (b'{"name": "Go\\\\\\u0000ku"}', None, "NUL"),
        (b'{"name": "Goku", "answers": {"\\u0000": 1}}', None, "NUL"),
        (b'{"name": "Goku", "power_level": ' + b"9" * 5000 + b"}", None, "range"),
        (b"[" * 1_000_000, None, "nested"),
        (b"[]", None, "object"),
        (b"null", None, "object"),
        (b"", "name", "missing"),
        (b'{"name": 5}', "name", "str"),
        (b'{"name": "Goku", "nmae": 1}', "nmae", "unknown"),
        (b'{"name": "Goku", "power_level": 1.5}', "power_level", "whole number"),
        (b'{"name": "Goku", "power_level": true}', "power_level", "whole number"),
        (b'{"name": "Goku", "power_level": ""}', "power_level", "required"),
        (b'{"name": "Goku", "power_level": "10^99"}', "power_level", "from 1"),
        (b'{"name": "Goku", "game": "chess"}', "game", "does not play"),
        (b'{"name": "Goku", "answers": {"life": 5}}', "answers", "cannot be set"),
        (b'{"name": " "}', "name", "name"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_names_its_cause_and_makes_nothing(owner, body, field, said):
    refusal = Api(owner).post("characters/", body, status=400)
    assert refusal["field"] == field
    assert said in refusal["message"]
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    ("body", "name"),
    [
        (b'\xef\xbb\xbf{\r\n "name": "  Son  Goku "\r\n}\r\n', "Son Goku"),
        (b'{"name": "\\ud83d\\udc09"}', "🐉"),
        (b'{"name": "\\\\u0000"}', "\\u0000"),
    ],
)
def test_json_is_read_as_editors_save_it(owner, body, name):
    assert Api(owner).post("characters/", body)["profile"]["name"] == name


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(), max_size=20) | st.text('\\u0"d8\0\ud800', max_size=12))
def test_any_text_is_kept_or_cleanly_refused(owner, client_for, text):
    response = client_for(owner).post("/api/drafts/", {"name": f"A{text}"}, "application/json")
    assert response.status_code == (
        400 if "\0" in text or any(0xD800 <= ord(c) < 0xE000 for c in text) else 201
    )


@pytest.mark.parametrize(
    ("query", "field"),
    [("q=%00", "q"), ("page=0", "page"), ("size=101", "size"), ("mien=true", "mien"), ("q=a&q=b", "q")],
)
def test_a_bad_filter_is_refused_and_not_ignored(db, query, field):
    assert Api().get(f"characters/?{query}", status=400)["field"] == field


@pytest.mark.parametrize("path", ["characters/", "fights/"])
def test_a_visitor_has_nothing_of_their_own(db, path):
    Api().get(f"{path}?mine=true", status=401)


def test_a_nested_field_is_named_by_its_path(owner):
    lineup = [{"character": make_character(owner).pk, "side": "Red"}, {"character": 10**40, "side": "Blue"}]
    assert Api(owner).post("fights/", {"lineup": lineup}, status=400)["field"] == "lineup.1.character"


def test_a_body_is_json_of_a_bounded_size(owner):
    api = Api(owner)
    api.post("characters/", {"name": "Goku", "story": "x" * 2**22}, status=413)
    assert api.client.post("/api/characters/", {"name": "Goku"}).json()["code"] == "unsupported_media_type"


def test_a_browser_gets_json_too(db):
    assert Client().get("/api/world/", headers={"Accept": "text/html"})["Content-Type"] == "application/json"


def test_a_token_works_until_it_is_revoked_or_its_account_suspended(owner):
    first, second = Api(owner), Api(owner)
    newest, oldest = (token["id"] for token in first.get("me/tokens/")["results"])
    first.delete(f"me/tokens/{oldest}/")
    assert first.send("get", "world/")["WWW-Authenticate"] == "Bearer"
    assert second.get("me/")["username"] == "goku"
    User.objects.update(is_active=False)
    second.get("me/", status=401)
    assert ApiToken.objects.get().pk == newest


def test_nobody_revokes_anothers_token(owner, other):
    api = Api(owner)
    Api(other).delete(f"me/tokens/{owner.api_tokens.get().pk}/")
    api.get("me/")


@pytest.mark.parametrize("header", ["Token {}", "{}", "Bearer", "Bearer {} more", "Bearer é"])
def test_a_malformed_token_is_not_taken_for_a_visitor(owner, header):
    response = Client().get("/api/world/", headers={"Authorization": header.format(secret_of(owner))})
    assert response.json()["code"] == "unauthorized"


def test_a_signed_in_browser_needs_its_csrf_token(owner):
    (client := Client(enforce_csrf_checks=True)).force_login(owner)
    assert client.post("/api/characters/", {"name": "Goku"}, "application/json").json()["code"] == "forbidden"
    client.get("/api/docs/")
    headers = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert (
        client.post("/api/characters/", {"name": "Goku"}, "application/json", headers=headers).status_code
        == 201
    )


def test_the_throttle_counts_an_account_across_its_tokens(owner, other):
    with mock.patch.dict(callers.CALLS_A_MINUTE, account=2, visitor=1):
        Api(owner).get("me/")
        Api(owner).post("characters/", {}, status=400)
        response = Api(owner).send("get", "me/")
        assert response.value["code"] == "too_many_requests"
        assert 0 < int(response["Retry-After"]) <= 60
        Api(other).get("me/")
        Api().get("world/")
        Api().get("world/", status=429)


@pytest.mark.parametrize(
    ("error", "status"), [(OperationalError("a secret"), 503), (KeyError("a secret"), 500)]
)
def test_the_servers_own_faults_have_the_shape_too(db, error, status):
    with mock.patch("dragonworld.world.services.worlds.current", side_effect=error):
        response = Client().get("/api/world/")
    assert (response.status_code, set(response.json())) == (status, {"code", "message", "field", "rulings"})
    assert "secret" not in response.text


def test_paging_gives_each_row_once_and_keeps_the_filter(owner, other):
    made = [make_character(owner, f"Clone {number}").pk for number in range(6)]
    make_character(owner, "Krillin")
    make_character(other, "Clone 9", shared=True)
    api, address, pages = Api(owner), "characters/?mine=true&q=+CLONE+&size=3", []
    while address:
        page = api.get(address)
        pages.append([row["id"] for row in page["results"]])
        address = page["next"]
    assert pages == [made[:3], made[3:]]
