"""`dragonworld serve`, as a host meets it."""

import re
import signal
import stat
import subprocess
import sys

import httpx
import psutil
import pytest

from dragonworld.server.cluster import Cluster
from tests.site import ROOT, Site, dragonworld, environment, eventually, free_port


def manage(data, *arguments, **variables):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    variables = environment(DRAGONWORLD_DATA=str(data), **variables)
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("host") / "world") as site:
        yield site


@pytest.fixture
def web(site):
    with httpx.Client(base_url=site.url, trust_env=False) as web:
        yield web


def test_the_first_start_prints_a_link_that_works(site, web):
    assert web.get(site.first_gm_link).status_code == 200
    assert web.get("/healthz").status_code == 200


def test_it_is_safe_by_default(site, web):
    listening = [each.laddr.ip for each in site.web_process().net_connections() if each.status == "LISTEN"]
    assert set(listening) == {"127.0.0.1"}
    assert "URLconf" not in web.get("/nowhere/").text
    assert web.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "default-src 'self'" in web.get("/").headers["Content-Security-Policy"]
    key = site.data / "secret-key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert len(key.read_text()) >= 50


def test_static_files_are_kept_by_browsers_until_they_change(web):
    stylesheet = re.search(r'"(/static/[^"]+\.css\?v=\w+)"', web.get("/").text)[1]
    assert "max-age=604800" in web.get(stylesheet).headers["Cache-Control"]
    imported = web.get(stylesheet.partition("?")[0])
    assert "max-age=0" in imported.headers["Cache-Control"]
    assert web.get(imported.url, headers={"If-None-Match": imported.headers["ETag"]}).status_code == 304
    assert web.get("/static/%2e%2e/settings.py").status_code == 404


def test_manage_py_reaches_the_same_database_and_leaves_it_running(site):
    code = "from dragonworld.world.models import World; print(World.objects.count(), 'world')"
    assert "1 world" in manage(site.data, "shell", "-c", code).stdout
    assert site.healthy()


def test_a_host_can_let_in_somebody_who_forgot_their_password(site, web):
    manage(site.data, "shell", "-c", "User.objects.create_user('Kami')")
    link = dragonworld("reset-link", "kami", "--data", site.data, SITE_URL=site.url).stdout.strip()
    assert 'name="password1"' in web.get(link, follow_redirects=True).text
    assert "Nobody called Popo" in dragonworld("reset-link", "Popo", "--data", site.data).stderr


def test_a_backup_is_taken_every_day(site):
    (backup,) = eventually(lambda: list(site.data.glob("backups/daily-*.zip")))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_port_in_use_is_refused(site, tmp_path):
    second = dragonworld("serve", "--port", site.port, "--data", tmp_path)
    assert second.returncode == 1
    assert f"Cannot listen on port {site.port}" in second.stderr


def test_a_world_that_is_being_served_is_not_restored_over(site, tmp_path):
    assert dragonworld("backup", tmp_path / "b.zip", "--data", site.data).returncode == 0
    assert "Stop it" in dragonworld("restore", tmp_path / "b.zip", "--data", site.data, "--replace").stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_leaves_nothing_running(site, stop):
    if stop == signal.SIGHUP and signal.getsignal(stop) == signal.SIG_IGN:
        pytest.skip("The tests run under nohup, and so does the server")
    family = site.family()
    site.process.send_signal(stop)
    assert site.process.wait(60) == 0
    assert not Cluster(site.data).alive()
    assert (site.data / "postgres.log").read_text().endswith("database system is shut down\n")
    eventually(lambda: not any(map(is_working, family)))
    assert "Traceback" not in site.output
    site.start()


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_deployment_checks_are_clean_behind_https(site):
    checked = manage(site.data, "check", "--deploy", SITE_URL="https://play.example.org")
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr


def test_every_change_to_a_model_has_its_migration(site):
    checked = manage(site.data, "makemigrations", "--check", "--dry-run")
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("SITE_URL", "play.example.org", "SITE_URL must look like"),
        ("DATABASE_URL", "mysql://kami:hush@localhost/world", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgres://kami:hush@%2Fnowhere/world", "The database does not answer"),
        ("MAX_STREAMS", "many", "MAX_STREAMS must be"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(tmp_path, variable, value, message):
    (tmp_path / "settings.env").write_text(f"{variable}={value}\n")
    refused = dragonworld("serve", "--port", free_port(), "--data", tmp_path)
    assert refused.returncode == 1
    assert message in refused.stderr
    assert "hush" not in refused.stderr
    assert "Traceback" not in refused.stderr


def test_fight_scripts_load_no_django():
    code = (
        "import sys; from dragonworld.cli import main; main.get_command(None, 'script'); print(*sys.modules)"
    )
    assert "django" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
