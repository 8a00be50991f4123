"""`make bench`. A row is a module in this folder with a function `run(bench)`.

It gets an empty world on a running server, which this process's ORM shares, unless it sets
`NEEDS_SERVER = False`. One that sets `WORLD = "small"`, `"usual"` or `"large"` gets a copy of that filled
world instead (see `worlds`). One that sets `ON_REQUEST = True` runs only when it is named.
"""

import os
import resource
import signal
import tempfile
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import click
import django

from tests.site import environment

ROWS = sorted(
    path.stem for path in Path(__file__).parent.glob("[!_]*.py") if "\ndef run(" in path.read_text()
)


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS))
@click.option("--quick", is_flag=True, help="Only show that the rows run: the figures mean little.")
def main(rows, quick):
    """Measure each row, or those named, beside its baseline."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with tempfile.TemporaryDirectory(prefix="dragonworld-bench-") as folder:
        data = Path(folder, "world")
        clean = environment(DRAGONWORLD_DATA=str(data), DJANGO_SETTINGS_MODULE="tests.bench.bare.settings")
        os.environ.clear()
        os.environ.update(clean)
        django.setup()
        from tests.bench.harness import Bench

        bench = Bench(quick=quick)
        for name in rows or ROWS:
            row = import_module(f"tests.bench.{name}")
            if rows or not getattr(row, "ON_REQUEST", False):
                click.secho(f"\n{name}", bold=True)
                served = getattr(row, "NEEDS_SERVER", True)
                with bench.serving(getattr(row, "WORLD", None)) if served else nullcontext():
                    row.run(bench)
    click.echo(f"\nTargets missed: {len(bench.missed)}")


if __name__ == "__main__":
    main()
