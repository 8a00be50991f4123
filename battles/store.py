"""The two statements of a command: one reads a fight, one writes it.

They are written out because compiling them with the ORM would cost more than the rest of a move.
"""

from functools import cache

import msgspec
from django.db import connection

from battles import records
from battles.actors import Actor, Seat
from battles.models import Fight, Remark
from battles.scene import Scene

LARGEST_ID = 2**63 - 1
# What a command may change. The rest of the row is written by the services that start and end a fight.
MOVING = (
    *("number", "decided", "head", "turn", "waiting_for", "table_dice"),
    *("deadline", "clock_left", "clock_for", "paused", "reminded"),
)
READ = [field.attname for field in Fight._meta.concrete_fields if field.name not in ("house", "created_at")]
SELECT = f"""
    SELECT {", ".join(READ)}, (
        SELECT json_agg(
            json_build_array(
                entrant, name, side, user_id, character_id, is_npc, bot,
                (SELECT portrait_id FROM sheets_character WHERE id = character_id)
            ) ORDER BY id
        )::text
        FROM battles_participant WHERE fight_id = fight.id AND status = 'in'
    ) FROM battles_fight fight WHERE id = %s
"""
decode_seats = msgspec.json.Decoder(list[Seat]).decode


def load(fight_id: int, actor: Actor, *, lock: bool = False) -> Scene:
    """Raises `Fight.DoesNotExist`, for a fight that the actor may not watch too."""
    with connection.cursor() as cursor:
        cursor.execute(SELECT + "FOR NO KEY UPDATE" if lock else SELECT, [min(fight_id, LARGEST_ID)])
        row = cursor.fetchone()
    if row is None or not actor.may_watch(fight := Fight.from_db("default", READ, row[:-1])):
        raise Fight.DoesNotExist("There is no such fight.")
    return Scene(fight, decode_seats(row[-1] or "[]"), actor)


@cache
def statement(entries: int, changed: tuple[str, ...]) -> str:
    return f"""
        WITH logged AS (
            INSERT INTO battles_entry (fight_id, number, kind, actor_id, at, refers_to, data)
            VALUES {", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * entries)}
        )
        UPDATE battles_fight SET {", ".join(f"{name} = %s" for name in changed)}
        WHERE id = %s RETURNING pg_notify('fights', id::text)
    """


def save(scene: Scene) -> None:
    """Append the scene's new entries, move the fight's row on, and tell the streams."""
    fight = scene.fight
    values: list[object] = []
    for line in scene.added:
        before, scene.head = scene.head, records.encode(line.record)
        if line.number == 1:
            scene.opening, fight.opening = scene.head, records.deflate(scene.head)
        data = records.deflate(scene.head, scene.opening if records.starts_run(line.number) else before)
        if line.remark and line.actor_id:
            Remark.objects.create(fight=fight, number=line.number, author_id=line.actor_id, text=line.remark)
        values += (fight.pk, line.number, int(line.kind), line.actor_id, line.at, line.refers_to, data)
    fight.head = records.deflate(scene.head, scene.opening, level=4)
    changed = (*MOVING, "opening") if scene.added[0].number == 1 else MOVING
    values += [getattr(fight, name) for name in changed]
    with connection.cursor() as cursor:
        cursor.execute(statement(len(scene.added), changed), [*values, fight.pk])  # type: ignore[list-item]
