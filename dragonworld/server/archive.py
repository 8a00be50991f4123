"""The backup file: a zip of every table as Postgres's COPY text, and the migrations that shaped them.

Unlike pg_dump's, it needs no programs that match the server, moves between any two major versions of
Postgres in either direction, has a checksum on every part, and holds no SQL for a restore to run.
"""

import io
import os
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Any, cast

import msgspec
import psycopg
from django.conf import settings
from django.db import connection, transaction
from psycopg.sql import SQL, Composed, Identifier

from dragonworld.server import database, schema
from dragonworld.server.errors import HostError

FORMAT = 1
MANIFEST = "dragonworld.json"

TABLES = """
    SELECT relname, array_agg(attname::text ORDER BY attnum)
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
        AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname
"""
# By table and column, since a sequence's own name depends on how its table came to be.
SEQUENCES = """
    SELECT table_name, column_name, pg_sequence_last_value(
        pg_get_serial_sequence(quote_ident(table_name), column_name)::regclass)
    FROM information_schema.columns WHERE table_schema = current_schema() AND is_identity = 'YES'
"""


class Manifest(msgspec.Struct):
    format: int
    migrations: list[schema.Migration]
    tables: dict[str, list[str]]
    sequences: list[tuple[str, str, int | None]]


def tables(session: psycopg.Connection[Any]) -> dict[str, list[str]]:
    """Each table that is worth keeping, with its columns."""
    skipped = {"django_migrations", settings.CACHES["default"]["LOCATION"]}
    return {table: columns for table, columns in session.execute(TABLES) if table not in skipped}


def copy(table: str, columns: list[str], direction: SQL) -> Composed:
    return SQL("COPY {} ({}) {}").format(
        Identifier(table), SQL(", ").join(map(Identifier, columns)), direction
    )


def write(path: Path) -> None:
    """Save the world as it stands at one instant. The file appears whole or not at all."""
    with (
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder,
        tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft,
        psycopg.connect(database.conninfo()) as session,
    ):
        session.isolation_level, session.read_only = psycopg.IsolationLevel.REPEATABLE_READ, True
        session.execute("SET DateStyle = ISO; SET IntervalStyle = postgres; SET client_encoding = UTF8")
        migrations = session.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
        manifest = Manifest(FORMAT, migrations, tables(session), session.execute(SEQUENCES).fetchall())
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            for table, columns in manifest.tables.items():
                with (
                    archive.open(f"{table}.tsv", "w", force_zip64=True) as packed,
                    io.BufferedWriter(cast(io.RawIOBase, packed), 2**20) as part,  # Rows come one at a time.
                    session.cursor().copy(copy(table, columns, SQL("TO STDOUT"))) as rows,
                ):
                    part.writelines(rows)
        draft.flush()
        os.fsync(draft.fileno())
        Path(draft.name).replace(path)


def check(path: Path) -> Manifest:
    """Read a whole backup, and refuse it unless it is sound and this release can open it."""
    later = HostError(f"{path} was made by a later release of Dragon World. Upgrade, then restore it.")
    try:
        with zipfile.ZipFile(path) as archive:
            described = msgspec.json.decode(archive.read(MANIFEST), type=dict[str, Any])
            if described["format"] != FORMAT:
                raise later
            manifest = msgspec.convert(described, Manifest)
            for table in manifest.tables:
                with archive.open(f"{table}.tsv") as part:
                    while part.read(2**20):
                        pass
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
        raise HostError(f"{path} is damaged or is not a Dragon World backup ({error}).") from None
    if schema.unknown(manifest.migrations):
        raise later
    return manifest


@transaction.atomic
def load(path: Path, manifest: Manifest) -> None:
    """Replace whatever the database holds with a checked backup: all of it, or on any failure none."""
    session: psycopg.Connection[Any] = connection.connection

    def on_every_table(statement: str) -> None:
        for table in tables(session):
            session.execute(SQL(statement).format(Identifier(table)))

    on_every_table("DROP TABLE {} CASCADE")
    session.execute("DROP TABLE IF EXISTS django_migrations")
    schema.build(manifest.migrations)
    on_every_table("ALTER TABLE {} DISABLE TRIGGER USER")  # Those that keep the logs append-only.
    on_every_table("TRUNCATE {} CASCADE")  # Migrations bring starting data, and the backup has its own.
    with zipfile.ZipFile(path) as archive:
        for table, columns in manifest.tables.items():
            with (
                archive.open(f"{table}.tsv") as part,
                session.cursor().copy(copy(table, columns, SQL("FROM STDIN"))) as rows,
            ):
                while block := part.read(2**20):
                    rows.write(block)
    for table, column, last in manifest.sequences:
        if last and table in manifest.tables:
            session.execute(
                "SELECT setval(pg_get_serial_sequence(quote_ident(%s), %s), %s)", [table, column, last]
            )
    connection.check_constraints()
    on_every_table("ALTER TABLE {} ENABLE TRIGGER USER")
    on_every_table("ANALYZE {}")
