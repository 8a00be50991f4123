"""The commands that run a world: `serve`, `backup`, `restore` and `reset-link`."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import django
import psycopg
from django.conf import settings
from django.db import connection

from dragonworld.server import archive, backups, config, database, folder, schema, serving
from dragonworld.server.errors import HostError

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar=folder.VARIABLE,
    default=folder.data_folder,
    show_default=str(folder.data_folder()),
    help="The folder that holds the world's database, settings and backups.",
)


@contextmanager
def explained() -> Iterator[None]:
    """Show what a host can put right as a message, not a traceback."""
    try:
        yield
    except (HostError, OSError) as error:
        raise click.ClickException(str(error)) from None
    except psycopg.OperationalError as error:
        raise click.ClickException(f"The database does not answer: {error}") from None


@contextmanager
def world_in(data: Path) -> Iterator[None]:
    """Load Django for a data folder, with its database running."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that Postgres is stopped on the way out.
    os.environ[folder.VARIABLE] = str(data.expanduser().absolute())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dragonworld.settings")
    django.setup()
    with database.running():
        psycopg.connect(database.conninfo()).close()  # The pool would hide the reason for a failure.
        try:
            yield
        finally:
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def existing_world_in(data: Path) -> Iterator[None]:
    config.load(data.expanduser() / "settings.env")
    if not (data.expanduser() / "postgres").exists() and not config.text("DATABASE_URL"):
        raise HostError(f"There is no world in {data}. Name its folder with --data.")
    with world_in(data):
        if not schema.applied():
            raise HostError("There is no world in this database.")
        yield


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--processes", type=click.IntRange(1, 64), default=1, show_default=True, help="Web processes.")
@data_option
@explained()
def serve(port: int, host: str, processes: int, data: Path) -> None:
    """Run the site, on a private Postgres unless DATABASE_URL is set."""
    serving.check_free(host, port)
    os.environ["DRAGONWORLD_PORT"] = str(port)
    with world_in(data):
        from dragonworld.world.services.setup import first_gm_path

        if backup := backups.upgrade():
            click.echo(f"Upgraded the database. The world as it was is in {backup}")
        lines = [
            f"Dragon World is at {settings.SITE_URL}/",
            f"Its data is in {settings.DATA}. Ctrl-C stops it.",
        ]
        if path := first_gm_path():
            lines += ["", "Open this one-time link to become its first GM:", settings.SITE_URL + path]
        connection.close()
        serving.serve(
            "dragonworld.asgi:application",
            host=host,
            port=port,
            processes=processes,
            announce=lambda: click.echo("\n".join(lines)),
        )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@data_option
@explained()
def backup(file: Path, replace: bool, data: Path) -> None:
    """Save the whole world to FILE. The site may be running."""
    if file.exists() and not replace:
        raise HostError(f"{file} already exists. Choose another name, or add --replace.")
    if not file.parent.is_dir():
        raise HostError(f"There is no folder {file.parent} to save the backup in.")
    with existing_world_in(data):
        archive.write(file)
    click.echo(f"Saved the world to {file}. It holds private sheets and password hashes: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the world that is there, after backing it up.")
@data_option
@explained()
def restore(file: Path, replace: bool, data: Path) -> None:
    """Bring back the world saved in FILE. The site must be stopped."""
    with world_in(data):
        if replaced := backups.restore(file, replace=replace):
            click.echo(f"The world that was here is saved in {replaced}")
    click.echo(f"Restored {file}.")


@click.command("reset-link")
@click.argument("name")
@data_option
@explained()
def reset_link(name: str, data: Path) -> None:
    """Print a one-time link with which NAME chooses a new password."""
    with existing_world_in(data):
        from dragonworld.world.models import User
        from dragonworld.world.services import mailboxes

        user = User.objects.filter(username__iexact=name.strip(), is_active=True).first()
        if not user:
            raise HostError(f"Nobody called {name} has an active account.")
        click.echo(mailboxes.reset_link(user))
