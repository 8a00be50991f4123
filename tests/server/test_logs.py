import logging

import pytest
from django.urls import resolve

from dragonworld.server.logs import Discreet


def logged(error, **extra):
    record = {"msg": str(error), "exc_info": (type(error), error, None), **extra}
    return Discreet().format(logging.makeLogRecord(record))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("404 for https://discord.com/api/webhooks/12/hush-HUSH_1?wait=true", "/webhooks/12/[hidden]?wait"),
        ("cannot reach smtp://kami:hush@mail.example.org", "smtp://kami:[hidden]@mail"),
        ("violates a constraint\nDETAIL:  Failing row contains (hush)", "violates a constraint"),
        ("bad header Bearer dw_hush" + "x" * 39, "Bearer dw_[hidden]"),
    ],
)
def test_secrets_in_errors_are_hidden(text, left):
    line = logged(ValueError(text))
    assert "hush" not in line
    assert left in line


def test_the_hosts_own_secrets_are_hidden(settings, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://kami:a%20mail%20password@mail.example.org")
    monkeypatch.setenv("DISCORD_CLIENT_SECRET", "a client secret")
    for secret in (settings.SECRET_KEY, "a mail password", "a client secret"):
        assert secret not in logged(ValueError(secret))


def test_a_failed_one_time_link_is_logged_by_its_route(rf):
    request = rf.get("/accounts/password/reset/1-hush/")
    request.resolver_match = resolve(request.path)
    line = logged(ValueError(f"Internal Server Error: {request.path}"), request=request)
    assert "hush" not in line
    assert "password/reset/" in line
