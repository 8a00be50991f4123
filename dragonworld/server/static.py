"""Static files, served from where they lie, so that there is nothing to collect."""

import zlib
from functools import cache
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI

from dragonworld.server.http import Application, Receive, Scope, Send


class VersionedStorage(StaticFilesStorage):
    """Puts a file's checksum in its address, so that browsers keep it until it changes."""

    def url(self, name: str | None) -> str:
        return versioned(name)


@cache
def versioned(name: str) -> str:
    address, path = StaticFilesStorage().url(name), finders.find(name)
    return (
        f"{address}?v={zlib.crc32(Path(path).read_bytes()):x}" if path and Path(path).is_file() else address
    )


def application() -> Application:
    kept, checked = files_kept_for(7 * 24 * 3600), files_kept_for(0)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        # A script's imports carry no checksum, and must not lag behind it after an upgrade.
        lasting = scope["query_string"].startswith(b"v=") or scope["path"].endswith(".woff2")
        await (kept if lasting else checked)(scope, receive, send)

    return serve


def files_kept_for(seconds: int) -> Application:
    files = ServeStaticASGI(None, max_age=seconds)
    # Of two files with one name the last added is served, and the first found must win.
    storages = [*vars(finder)["storages"].values() for finder in finders.get_finders()]
    for storage in reversed(storages):
        files.add_files(storage.location, settings.STATIC_URL)
    return cast(Application, files)
