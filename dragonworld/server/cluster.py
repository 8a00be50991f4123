"""A private Postgres cluster, on a Unix socket inside a folder that only its owner can enter."""

import fcntl
import os
import pwd
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import psycopg

from dragonworld.server import programs
from dragonworld.server.errors import HostError
from dragonworld.server.folder import locked, made, owner_only, take_lock

NAME = "dragonworld"  # Of both the database and its superuser.
PORT = 5432  # Only names the socket file: nothing listens on TCP.
LOG_BYTES = 5_000_000

# Linux names any open folder /proc/PID/fd/N. That is short enough for a socket address however deep the
# folder lies, and needs no permission on the folders above it, which root's stand-in account may lack.
HAS_PROC = sys.platform == "linux"


@contextmanager
def opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def as_postgres(folder: Path, descriptor: int) -> tuple[str, dict[str, Any]]:
    """The name by which a Postgres program reaches an open folder, and the options to run it with."""
    options: dict[str, Any] = {"cwd": "/", "pass_fds": [descriptor], "stdin": subprocess.DEVNULL}
    options["env"] = {"PATH": os.defpath, "LC_ALL": "C"}
    if os.geteuid() == 0:  # Postgres refuses to run as root.
        if folder.stat().st_uid == 0:  # An ordinary user's cluster stays theirs when root opens it.
            accounts = {account.pw_name: account for account in pwd.getpwall()}
            account = accounts.get("postgres") or pwd.getpwnam("nobody")
            for path in (*folder.rglob("*"), folder):
                os.chown(path, account.pw_uid, account.pw_gid, follow_symlinks=False)
        options |= {"user": folder.stat().st_uid, "group": folder.stat().st_gid, "extra_groups": []}
    return f"/proc/self/fd/{descriptor}" if HAS_PROC else str(folder), options


class Cluster:
    """Runs while anybody uses it: the first user starts it and the last one stops it."""

    def __init__(self, data: Path, **tuning: str) -> None:
        self.data = made(data)
        self.folder = data / "postgres"
        self.log = data / "postgres.log"
        self.tuning = tuning
        self.process: subprocess.Popen[Any] | None = None

    @cached_property
    def host(self) -> str:
        """The socket's folder. The name is good while this process lives."""
        if not HAS_PROC:
            return str(self.folder)
        return f"/proc/{os.getpid()}/fd/{os.open(self.data, os.O_RDONLY)}/{self.folder.name}"

    @property
    def version(self) -> int:
        return int((self.folder / "PG_VERSION").read_text())

    @contextmanager
    def running(self) -> Iterator[None]:
        with locked(self.data / "users.lock", fcntl.LOCK_SH) as users:
            try:
                self.start()
                yield
            finally:
                if take_lock(users):
                    self.stop()

    def start(self) -> None:
        """Create, start or recover the cluster, whichever is needed, and wait until it answers."""
        with locked(self.data / "start.lock"):
            if not self.folder.exists():
                self._create()
            deadline = time.monotonic() + 300
            launched = False
            while not self.answers():
                if self.process and self.process.poll() is not None:
                    self.process = None
                    if launched:
                        raise HostError(f"Postgres stopped while starting:\n{self._log_tail()}")
                if time.monotonic() > deadline:
                    raise HostError(f"Postgres did not answer within five minutes:\n{self._log_tail()}")
                launched = launched or self._launch()
                time.sleep(0.05)
            with psycopg.connect(self.conninfo("postgres"), autocommit=True) as connection:
                if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [NAME]).rowcount:
                    connection.execute(f"CREATE DATABASE {NAME}")

    def stop(self) -> None:
        if not self.folder.exists():
            return
        with opened(self.folder) as descriptor:
            if not take_lock(descriptor) and (pid := self.pid()):
                os.kill(pid, signal.SIGINT)  # Postgres's "fast" shutdown, which is a clean one.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        if self.process:
            self.process.wait()

    def alive(self) -> bool:
        with opened(self.folder) as descriptor:
            return not take_lock(descriptor)

    def pid(self) -> int | None:
        path = self.folder / "postmaster.pid"
        return int(path.read_text().split()[0]) if path.exists() else None

    def conninfo(self, database: str = NAME) -> str:
        return psycopg.conninfo.make_conninfo(host=self.host, port=PORT, user=NAME, dbname=database)

    def answers(self) -> bool:
        return psycopg.pq.PGconn.ping(self.conninfo("postgres").encode()) == psycopg.pq.Ping.OK

    def _create(self) -> None:
        # Built aside and renamed, so that a crash leaves no half-made cluster.
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        # Sorting and letter case then work in every script, whatever the machine's own locale.
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        with opened(made(draft)) as descriptor:
            path, options = as_postgres(draft, descriptor)
            flags = ["--auth=trust", "--encoding=UTF8", "--data-checksums", f"--locale={locale}"]
            if self.tuning.get("fsync") == "off":
                flags.append("--no-sync")
            programs.run(programs.newest() / "initdb", "-D", path, "-U", NAME, *flags, **options)
        draft.rename(self.folder)

    def _launch(self) -> bool:
        """Start Postgres, unless some process of it is still alive."""
        with opened(self.folder) as descriptor:
            # Every Postgres process inherits this lock. So if it is free they are all gone, and their
            # lock files are stale even where another program has since been given the same process id.
            if not take_lock(descriptor):
                return False
            for stale in ("postmaster.pid", f".s.PGSQL.{PORT}.lock"):
                (self.folder / stale).unlink(missing_ok=True)
            path, options = as_postgres(self.folder, descriptor)
            settings = {
                "listen_addresses": "",
                "port": PORT,
                "unix_socket_directories": f'"{path}"',
                "unix_socket_permissions": "0700",
                "timezone": "UTC",
                "jit": "off",  # It only slows queries as short as ours.
                "log_min_error_statement": "panic",  # Statements and their details hold tokens.
                "log_error_verbosity": "terse",
                **self.tuning,
            }
            command = [str(self._programs() / "postgres"), "-D", path]
            if self.log.exists() and self.log.stat().st_size > LOG_BYTES:
                self.log.replace(self.log.with_suffix(".log.1"))
            with open(self.log, "a", opener=owner_only) as log:
                self.process = subprocess.Popen(
                    [*command, *(f"--{name}={value}" for name, value in settings.items())],
                    stdout=log,
                    stderr=log,
                    start_new_session=True,  # Ctrl-C must reach the web server first.
                    **options,
                )
        return True

    def _programs(self) -> Path:
        if self.version not in programs.installed():
            message = (
                f"{self.folder} was made by Postgres {self.version}, which is not installed. "
                "Nothing has been changed. To carry on where you left off, install it (Debian and Ubuntu: "
                f"sudo apt-get install postgresql-{self.version}) and start again."
            )
            if backups := sorted(self.data.glob("backups/*.zip"), key=os.path.getmtime):
                aside = shlex.join(["mv", str(self.folder), f"{self.folder}-{self.version}"])
                restore = shlex.join(["dragonworld", "restore", str(backups[-1]), "--data", str(self.data)])
                message += (
                    "\nOr go back to the latest backup, on the Postgres that you have, and lose whatever "
                    f"has happened since:\n  {aside}\n  {restore}"
                )
            raise HostError(message)
        return programs.installed()[self.version]

    def _log_tail(self) -> str:
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-10:])
