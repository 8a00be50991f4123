"""Finding and running the system's Postgres programs."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from dragonworld.server.errors import HostError

OLDEST = 15  # The oldest that Django 6.1 supports.

# Most systems keep the server programs off the PATH, in a folder per major version.
PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


@cache
def installed() -> dict[int, Path]:
    """The folder of programs for each major version on this machine."""
    servers = [*Path("/").glob(f"{place}/postgres") for place in PLACES]
    if on_path := shutil.which("postgres"):
        servers.append(Path(on_path).resolve())
    found = {int(re.findall(r"\d+", run(server, "--version"))[0]): server.parent for server in servers}
    return {major: folder for major, folder in found.items() if major >= OLDEST}


def newest() -> Path:
    if not installed():
        raise HostError(
            f"Postgres {OLDEST} or later is not installed. Install it (Debian and Ubuntu: "
            "sudo apt-get install postgresql; macOS: brew install postgresql@17), or set DATABASE_URL."
        )
    return installed()[max(installed())]


def run(program: Path, *arguments: str | Path, **options: Any) -> str:
    done = subprocess.run([program, *arguments], capture_output=True, text=True, errors="replace", **options)
    if done.returncode:
        raise HostError(f"{program.name} failed: {done.stderr.strip()}")
    return str(done.stdout)
