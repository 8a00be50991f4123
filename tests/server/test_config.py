import os
from unittest import mock

import pytest
from django.core.mail import mailers

from dragonworld.server import config
from dragonworld.server.errors import HostError


def loaded(tmp_path, content, **environment):
    (tmp_path / "settings.env").write_bytes(content)
    with mock.patch.dict(os.environ, environment, clear=True):
        config.load(tmp_path / "settings.env")
        return dict(os.environ)


@pytest.mark.parametrize(
    "content",
    [
        "SECRET_KEY=$a#b",
        "\ufeffSECRET_KEY=$a#b\r\n",
        "# Ours\n\n  secret_key = $a#b  \n\n",
        "export SECRET_KEY='$a#b'  # Keep it safe\n",
        "SECRET_KEY=old\nSECRET_KEY=$a#b\n",
    ],
)
def test_settings_are_read_as_people_save_them(tmp_path, content):
    assert loaded(tmp_path, content.encode()) == {"SECRET_KEY": "$a#b"}


def test_the_environment_wins_over_the_file(tmp_path):
    assert loaded(tmp_path, b"MAX_STREAMS=1", MAX_STREAMS="2") == {"MAX_STREAMS": "2"}


@pytest.mark.parametrize("line", [b"DATABASE_URL: postgres://a:hush@b/c", b"DATABASE_URL", b"A='hush"])
def test_a_line_that_cannot_be_read_is_named_and_not_skipped(tmp_path, line):
    with pytest.raises(HostError, match=r"line 3: write a setting as NAME=value\.$"):
        loaded(tmp_path, b"MAX_STREAMS=1\n\n" + line)


def test_a_file_in_another_encoding_is_refused(tmp_path):
    with pytest.raises(HostError, match="as UTF-8"):
        loaded(tmp_path, "MAX_STREAMS=1".encode("utf-16"))


def test_a_database_address_keeps_its_escapes_and_options():
    database = config.database("postgresql://kami:p%40ss@db.example.org:6543/world?sslmode=require")
    assert (database["PASSWORD"], database["HOST"], database["PORT"]) == ("p@ss", "db.example.org", "6543")
    assert database["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    ("address", "wanted"),
    [
        ("smtp+tls://kami:p%40ss@mail.example.org", ("mail.example.org", 587, "kami", "p@ss", True, False)),
        ("SMTP+SSL://kami:pass@mail.example.org/", ("mail.example.org", 465, "kami", "pass", False, True)),
        (" smtp://localhost:2525 ", ("localhost", 2525, "", "", False, False)),
    ],
)
def test_django_gets_the_mail_server_that_the_address_names(settings, monkeypatch, address, wanted):
    monkeypatch.setenv("EMAIL_URL", address)
    settings.MAILERS = {"default": config.mailer()}
    made = mailers.default
    assert (made.host, made.port, made.username, made.password, made.use_tls, made.use_ssl) == wanted


@pytest.mark.parametrize(
    "address", ["mail.example.org", "https://a:hush@b", "smtp://a:hush", "smtp://b?tls=1"]
)
def test_a_mail_address_that_cannot_be_followed_is_refused_without_quoting_it(monkeypatch, address):
    monkeypatch.setenv("EMAIL_URL", address)
    with pytest.raises(HostError, match=r"^EMAIL_URL must look like smtp\+tls://user:password@host:587$"):
        config.mailer()
