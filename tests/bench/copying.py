"""Multiplies rows inside Postgres, keeping each copy's references within that copy."""

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max

from battles.models import Fight
from dragonworld.world.models import Outgoing
from sheets.models import Character

# References that point up the apps, and so are no foreign keys.
UNDECLARED = {"fight_id": Fight, "character_id": Character}
STRONGER = "(1 + copy * 7919 % 997)"
# What must differ between copies, by table and column.
VARIED = {
    ("world_user", "username"): "username || ' ' || copy",
    ("world_user", "is_gm"): "false",
    ("sheets_character", "name"): "name || ' ' || copy",
    ("sheets_character", "power_level"): f"power_level * {STRONGER}",
    ("sheets_ledgerentry", "amount"): f"amount * CASE account WHEN 'power_level' THEN {STRONGER} ELSE 1 END",
    ("techniques_submission", "subject"): "subject || ' ' || copy",
}


def family(roots):
    """These models, and all that refer to them."""
    ours = [model for model in apps.get_models() if model._meta.app_config.name in settings.PROJECT_APPS]
    children = {
        model
        for model in ours
        if model is not Outgoing and any(field.related_model in roots for field in model._meta.fields)
    }
    return set(roots) if children <= set(roots) else family({*roots, *children})


@transaction.atomic
def multiply(roots, times):
    """Returns each model's stride: how far apart the ids of a row's copies are."""
    models = family(roots)
    strides = {
        model: model.objects.aggregate(last=Max("pk"))["last"] or 0
        for model in models
        if model._meta.auto_field
    }

    def value(field):
        target = field.related_model or UNDECLARED.get(field.column) or (field.primary_key and field.model)
        if target in strides:
            return f'"{field.column}" + copy * {strides[target]}'
        return VARIED.get((field.model._meta.db_table, field.column), f'"{field.column}"')

    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Copies need no checks of their keys.
        for model in models:
            table = model._meta.db_table
            fields = [field for field in model._meta.concrete_fields if not field.generated]
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(f"CREATE TEMPORARY TABLE original AS SELECT * FROM {table}")
            # The lateral join writes one whole copy after another, as time would have.
            cursor.execute(
                f"""INSERT INTO {table} ({columns}) SELECT {", ".join(map(value, fields))}
                FROM generate_series(1, {times - 1}) copy,
                    LATERAL (SELECT * FROM original WHERE copy > 0 OFFSET 0) row"""
            )
            cursor.execute("DROP TABLE original")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return strides
