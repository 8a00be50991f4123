"""The real server in a subprocess, for browser tests, fault tests and benchmarks."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
from django.conf import settings
from psycopg.conninfo import make_conninfo

ROOT = Path(__file__).parent.parent
# What a developer's shell might set, which no test server should inherit.
HOSTS_OWN = ("DATABASE_URL", "SECRET_KEY", "SITE_URL", "EMAIL_URL", "DISCORD_", "DRAGONWORLD_", "DJANGO_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=60):
    """Wait until `check()` is true, and return what it gave."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} seconds"
        time.sleep(0.05)
    return result


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(HOSTS_OWN)}
    return inherited | {"PYTHONPATH": str(ROOT), "DISCORD_API": "nowhere"} | variables


def dragonworld(*arguments, timeout=300, **variables):
    """Run the command to its end."""
    command = [sys.executable, "-m", "dragonworld", *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**variables), capture_output=True, text=True, timeout=timeout
    )


def sharing_the_test_database():
    """The variables that put a server on this process's database, with its sessions and passwords."""
    database = settings.DATABASES["default"]
    address = make_conninfo(
        host=database["HOST"], port=database["PORT"], user=database["USER"], dbname=database["NAME"]
    )
    return {
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "TEST_DATABASE_URL": address,
        "DAILY_BACKUPS": "0",
    }


class Site:
    """`dragonworld serve` on a port of its own. `with Site(folder) as site:` starts and stops it."""

    def __init__(self, data, *arguments, **variables):
        self.data = Path(data)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["serve", "--port", str(self.port), "--data", str(data), *arguments]
        self.variables = variables
        self.log = self.data / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    @property
    def output(self):
        return self.log.read_text()

    @property
    def first_gm_link(self):
        return re.findall(r"http\S+/setup/\S+", self.output)[-1]

    def start(self):
        self.data.mkdir(0o700, parents=True, exist_ok=True)
        with self.log.open("a") as log:
            starts = self.output.count("Dragon World is at")
            self.process = subprocess.Popen(
                [sys.executable, "-m", "dragonworld", *self.arguments],
                env=environment(**self.variables),
                stdout=log,
                stderr=log,
            )
        eventually(lambda: self.output.count("Dragon World is at") > starts or self.process.poll(), 180)
        assert self.process.poll() is None, self.output
        return self

    def healthy(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False).status_code == 200

    def port_is_free(self):
        with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
            return True

    def family(self):
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def web_processes(self):
        """Those that hold the port."""
        found = []
        for process in self.family()[1:]:
            with suppress(psutil.NoSuchProcess):  # Postgres's come and go.
                if any(each.status == "LISTEN" for each in process.net_connections("tcp")):
                    found.append(process)
        return found

    def web_process(self):
        return eventually(self.web_processes)[0]

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()
