"""Which migrations the database has had."""

from collections.abc import Iterable

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

Migration = tuple[str, str]


def applied() -> list[Migration]:
    return sorted(MigrationExecutor(connection).recorder.applied_migrations())


def pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown(migrations: Iterable[Migration]) -> list[str]:
    """Those that this release lacks, because a later one brought them."""
    loader = MigrationExecutor(connection).loader
    known = {*loader.disk_migrations, *(old for new in loader.replacements.values() for old in new.replaces)}
    return [".".join(migration) for migration in migrations if migration not in known]


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False)


def build(migrations: Iterable[Migration]) -> None:
    """Give an empty database exactly these migrations, inside the caller's transaction."""
    # A table cannot be altered while checks on its rows are deferred.
    executor = MigrationExecutor(connection, lambda *_: connection.check_constraints())
    graph, wanted = executor.loader.graph, set(migrations)
    order = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    plan = [step for step in order if (step[0].app_label, step[0].name) in wanted]
    executor.migrate(graph.leaf_nodes(), plan=plan)
