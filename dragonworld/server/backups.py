"""When backups are taken, how many are kept, and when one may be restored."""

import logging
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection

from dragonworld.server import archive, database, schema
from dragonworld.server.errors import HostError
from dragonworld.server.folder import made
from dragonworld.server.jobs import job

DAY = 24 * 3600
SPARE_BYTES = 100 * 2**20

logger = logging.getLogger(__name__)


def kept(kind: str) -> list[Path]:
    """The backups of one kind, oldest first."""
    return sorted((settings.DATA / "backups").glob(f"{kind}-*.zip"))


def require_room(folder: Path) -> None:
    """A backup is smaller than its database, and Postgres stops if it fills the disk that they share."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        needed = cursor.fetchone()[0] + SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise HostError(f"A backup needs {needed // 2**20:,} MB free in {folder}. Move old ones elsewhere.")


def take(kind: str, *, keep: int = 5) -> Path:
    folder = made(made(settings.DATA) / "backups")
    for partial in folder.glob(".partial-*"):
        if time.time() - partial.stat().st_mtime > DAY:  # Left by a crash.
            shutil.rmtree(partial)
    require_room(folder)
    path = folder / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    archive.write(path)
    for old in kept(kind)[:-keep]:
        old.unlink()
    return path


@job(every=600)
def back_up_daily() -> None:
    if settings.DAILY_BACKUPS and not any(time.time() - old.stat().st_mtime < DAY for old in kept("daily")):
        try:
            take("daily", keep=settings.DAILY_BACKUPS)
        except (HostError, OSError) as error:  # Trying again at once would only fill the disk again.
            logger.error("Today's backup was not taken. %s", error)


def upgrade() -> Path | None:
    """Bring the database up to this release. Returns the backup taken first, if one was needed."""
    with psycopg.connect(database.conninfo(), autocommit=True) as locks, database.alone(locks, "upgrade"):
        if later := schema.unknown(schema.applied()):
            raise HostError(
                f"This world has been opened by a later release of Dragon World (it has {later[0]}). "
                f"Install that release, or restore a before-upgrade backup from {settings.DATA}/backups."
            )
        backup = None
        if schema.pending():
            backup = take("before-upgrade") if schema.applied() else None
            schema.migrate()
        call_command("createcachetable", verbosity=0)
        return backup


def restore(path: Path, *, replace: bool) -> Path | None:
    """Returns the backup taken of the world that was replaced, if there was one."""
    manifest = archive.check(path)
    with connection.cursor() as cursor:
        # Every web and job process listens, so this finds servers on other machines too.
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE datname = current_database() AND query ^@ 'LISTEN '"
        )
        if cursor.rowcount:
            raise HostError("A server is using this world. Stop it, then restore.")
    backup = None
    if schema.applied():
        if not replace:
            raise HostError("There is already a world here. Add --replace to put the backup in its place.")
        backup = take("before-restore")
    elif connection.introspection.table_names():
        raise HostError("This database holds another program's tables. Restore into an empty one.")
    try:
        archive.load(path, manifest)
    except (Error, psycopg.Error) as error:
        raise HostError(f"{path} could not be restored, and nothing was changed: {error}") from None
    schema.migrate()
    call_command("createcachetable", verbosity=0)
    return backup
