"""The data folder: one world's database, secret key, settings and backups."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

VARIABLE = "DRAGONWORLD_DATA"


def data_folder() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_data_dir("dragonworld")).expanduser().absolute()


def made(folder: Path) -> Path:
    """The folder, created for its owner alone if it is new."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def owner_only(path: str, flags: int) -> int:
    """An opener for files that nobody else may read."""
    return os.open(path, flags, 0o600)


@contextmanager
def locked(path: Path, mode: int = fcntl.LOCK_EX) -> Iterator[int]:
    """Hold a lock file. The system frees it if the holder dies, so none is ever stale."""
    with open(path, "a", opener=owner_only) as file:
        fcntl.flock(file, mode)
        yield file.fileno()


def take_lock(descriptor: int) -> bool:
    """Lock a file exclusively, unless somebody else holds it."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def secret_key(folder: Path) -> str:
    """This world's secret key, generated on first use."""
    path = made(folder) / "secret-key"
    with locked(path):
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
