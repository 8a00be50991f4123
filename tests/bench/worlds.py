"""Filled worlds. `python -m tests.bench.worlds large FOLDER` makes a data folder that holds one.

Each is filled once and kept in the user's cache folder, under the names of the migrations that it has had.
The GM `kami`, the players `goku` and `vegeta` and all others have the password in `tests.cast`. Goku's
Kakarot, character 1, is a veteran: he also has the past of every twenty-fifth copy of himself.
"""

import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import click
import django
import platformdirs

from dragonworld.server.cluster import Cluster
from dragonworld.server.folder import locked, made
from tests.site import ROOT, environment

# Villages of 20 characters and 200 fights.
SIZES = {"small": 1, "usual": 50, "large": 500}
FIGHTS_PLAYED, FIGHTS_A_VILLAGE = 33, 200
KEPT = Path(os.environ.get("BENCH_WORLDS") or platformdirs.user_cache_dir("dragonworld-bench"))
UNSAFE = {"fsync": "off", "max_wal_size": "128MB", "wal_level": "minimal", "max_wal_senders": "0"}


def kept(size):
    migrations = sorted(path.name for path in ROOT.glob("[!.]*/**/migrations/0*.py"))
    return KEPT / f"{size}-{zlib.crc32(' '.join(migrations).encode()):08x}"


def copy(size, data, *, refill=False):
    """Put a world's database in a data folder, filling it first if that has not been done."""
    with locked(made(KEPT) / f"{size}.lock"):
        if refill or not kept(size).exists():
            draft = KEPT / f"{size}.draft"
            shutil.rmtree(draft, ignore_errors=True)
            if size != "small":
                copy("small", draft, refill=refill)
            print(f"Filling the {size} world, once, in {KEPT}", flush=True)
            code = f"from tests.bench.worlds import fill; fill({size!r})"
            variables = {"DRAGONWORLD_DATA": str(draft), "DJANGO_SETTINGS_MODULE": "dragonworld.settings"}
            subprocess.run([sys.executable, "-c", code], env=environment(**variables), check=True)
            for outdated in sorted(KEPT.glob(f"{size}-*"), key=os.path.getmtime)[:-1]:
                shutil.rmtree(outdated)
            shutil.rmtree(kept(size), ignore_errors=True)
            draft.rename(kept(size))
        subprocess.run(["cp", "-a", kept(size) / "postgres", made(data)], check=True)


def fill(size):
    django.setup()
    from django.conf import settings
    from django.db import connection

    from battles.models import Fight
    from dragonworld.server import backups
    from dragonworld.world.models import Outgoing, User
    from tests.bench import copying, village

    with Cluster(settings.DATA, **UNSAFE).running():
        if size == "small":
            backups.upgrade()
            village.play_history(FIGHTS_PLAYED)
            copying.multiply([Fight], FIGHTS_A_VILLAGE // FIGHTS_PLAYED)
            village.play_today()
            Outgoing.objects.all().delete()
        else:
            village.make_veteran(copying.multiply([User, Fight], SIZES[size]))
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
        connection.close()
        connection.close_pool()


@click.command()
@click.argument("size", type=click.Choice(list(SIZES)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--refill", is_flag=True, help="Fill it afresh, as after a change to the rules.")
def main(size, folder, refill):
    if (folder / "postgres").exists():
        raise click.ClickException(f"There is already a world in {folder}.")
    copy(size, folder, refill=refill)


if __name__ == "__main__":
    main()
