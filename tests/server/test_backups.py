import json
import os
import shutil
import zipfile
from random import Random
from types import SimpleNamespace

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from dragonworld.server import archive, backups, schema
from dragonworld.server.cluster import Cluster
from dragonworld.server.errors import HostError
from dragonworld.world.models import User
from tests.battles.factories import make_fight, play_out
from tests.cast import make_user
from tests.sheets.factories import make_character
from tests.site import dragonworld, sharing_the_test_database

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def saved(tmp_path, settings, owner, other):
    """A backup of a world with awkward text, a huge number and a fight under way."""
    settings.DATA = tmp_path
    make_character(owner, "孫悟空\t\\N \\.", power_level=10**30)
    play_out(make_fight(owner, other), most=5)
    archive.write(tmp_path / "world.zip")
    return tmp_path / "world.zip"


def contents(path):
    with zipfile.ZipFile(path) as file:
        parts = {name: sorted(file.read(name).splitlines()) for name in file.namelist()}
        manifest = json.loads(file.read(archive.MANIFEST))
    # A crash moves sequences on, and a restore sets only those of the tables that it brings back.
    sequences = [sequence for sequence in manifest["sequences"] if sequence[0] in manifest["tables"]]
    return parts | {archive.MANIFEST: (sorted(manifest["migrations"]), sorted(sequences))}


def edited(path, name, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_name("edited.zip"), "w") as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return path.with_name("edited.zip")


def test_a_restore_into_a_new_folder_brings_back_everything(saved, tmp_path):
    new = tmp_path / "new"
    restored = dragonworld("restore", saved, "--data", new)
    assert restored.returncode == 0, restored.stderr
    assert dragonworld("backup", tmp_path / "again.zip", "--data", new).returncode == 0
    assert contents(tmp_path / "again.zip") == contents(saved)
    assert not Cluster(new).alive()


def test_a_world_is_replaced_only_when_asked_and_is_backed_up_first(saved):
    make_user("krillin")
    with pytest.raises(HostError, match="--replace"):
        backups.restore(saved, replace=False)
    assert User.objects.filter(username="krillin").exists()
    replaced = backups.restore(saved, replace=True)
    assert not User.objects.filter(username="krillin").exists()
    assert b"krillin" in b"".join(contents(replaced)["world_user.tsv"])
    assert make_user("yamcha").pk > User.objects.get(username="vegeta").pk


def test_a_restore_that_fails_half_way_changes_nothing(saved):
    make_user("krillin")
    with pytest.raises(HostError, match="nothing was changed"):
        backups.restore(edited(saved, "world_user.tsv", lambda _: b""), replace=True)
    assert User.objects.filter(username="krillin").exists()


def test_a_damaged_file_is_refused_or_its_damage_is_harmless(saved, tmp_path):
    whole, random, damaged = saved.read_bytes(), Random(0), tmp_path / "damaged.zip"
    manifest, refused = archive.check(saved), 0
    for at in random.sample(range(len(whole)), 150):
        damaged.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << random.randrange(8)]) + whole[at + 1 :])
        try:
            assert archive.check(damaged) == manifest
            assert contents(damaged) == contents(saved)
        except HostError:
            refused += 1
    assert refused > 50
    for wrong in (whole[: len(whole) // 2], whole[:-1], b"", b"-- PostgreSQL database dump"):
        damaged.write_bytes(wrong)
        with pytest.raises(HostError, match="is damaged or is not a Dragon World backup"):
            archive.check(damaged)


@pytest.mark.parametrize("news", [{"format": 2}, {"migrations": [["battles", "9999_time_travel"]]}])
def test_a_backup_from_a_later_release_is_refused(saved, news):
    with pytest.raises(HostError, match="later release"):
        archive.check(edited(saved, archive.MANIFEST, lambda old: json.dumps(json.loads(old) | news)))


def test_a_backup_is_of_one_instant(saved, cluster, monkeypatch):
    copy = archive.copy

    def copy_during_play(*arguments):
        with psycopg.connect(cluster.conninfo()) as session:
            session.execute("UPDATE battles_fight SET turn = turn + 1")
        return copy(*arguments)

    monkeypatch.setattr(archive, "copy", copy_during_play)
    archive.write(saved.with_name("busy.zip"))
    assert contents(saved.with_name("busy.zip")) == contents(saved)


def test_an_upgrade_takes_a_backup_that_a_later_release_restores(saved):
    assert backups.upgrade() is None
    call_command("migrate", "sessions", "zero", verbosity=0)
    before = backups.upgrade()
    assert not schema.pending()
    assert "django_session" not in archive.check(before).tables
    backups.restore(before, replace=True)
    assert "django_session" in connection.introspection.table_names()


def test_a_world_from_a_later_release_is_not_served(saved, monkeypatch):
    monkeypatch.setattr(schema, "applied", lambda: [("battles", "9999_time_travel")])
    with pytest.raises(HostError, match="later release"):
        backups.upgrade()


def test_daily_backups_rotate(saved, settings):
    settings.DAILY_BACKUPS = 3
    (settings.DATA / "backups").mkdir()
    for name in ["before-upgrade-2020", *(f"daily-2020-01-0{day}" for day in range(1, 5))]:
        (path := settings.DATA / "backups" / f"{name}.zip").touch()
        os.utime(path, (0, 0))
    backups.back_up_daily()
    backups.back_up_daily()
    *old, new = backups.kept("daily")
    assert [path.stem for path in old] == ["daily-2020-01-03", "daily-2020-01-04"]
    assert contents(new) == contents(saved)
    assert backups.kept("before-upgrade")


def test_a_backup_never_fills_the_disk(saved, monkeypatch, caplog):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.SPARE_BYTES))
    backups.back_up_daily()
    assert not backups.kept("daily")
    assert "Today's backup was not taken. A backup needs" in caplog.text


def test_backup_overwrites_nothing_and_invents_no_world(saved, tmp_path):
    assert "already exists" in dragonworld("backup", saved, **sharing_the_test_database()).stderr
    (tmp_path / "empty").mkdir()
    for folder in ("typo", "empty"):
        assert "no world" in dragonworld("backup", tmp_path / "new.zip", "--data", tmp_path / folder).stderr
    assert not (tmp_path / "typo").exists()
    assert not (tmp_path / "empty" / "postgres").exists()
