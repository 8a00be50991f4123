"""The two statements of a command: one reads a fight, one writes it.

They are written out because compiling them with the ORM would cost more than the rest of a move.
"""

from collections.abc import Sequence
from functools import cache

import msgspec

from battles import records
from battles.actors import Actor, Seat
from battles.models import Aftermath, Fight, Participant
from battles.scene import Scene
from dragonworld.server.rows import as_json, run

LARGEST_ID = 2**63 - 1
# What an entry may change in the fight's row, and what only the first sets.
MOVING = (
    *("number", "decided", "head", "turn", "waiting_for", "table_dice", "title"),
    *("deadline", "clock_left", "clock_for", "paused", "reminded"),
    *("status", "winner", "finished_at", "settled_at"),
)
OPENING = ("opening", "house", "show_odds", "clock_hours", "started_at")
GIVEN = [field.attname for field in Fight._meta.concrete_fields if not field.primary_key]
READ = ["id", *(name for name in GIVEN if name not in ("house", "created_at"))]
CREATE = f"""
    INSERT INTO battles_fight ({", ".join(GIVEN)}) VALUES ({", ".join(["%s"] * len(GIVEN))}) RETURNING id
"""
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
PLACE = (
    "character_id",
    "user_id",
    "status",
    "entrant",
    "name",
    "side",
    "is_npc",
    "bot",
    "sheet",
    "joined_at",
)
PLACES = f"""
    INSERT INTO battles_participant (fight_id, condition, {", ".join(PLACE)})
    SELECT %s, '', {", ".join(PLACE)} FROM jsonb_populate_recordset(NULL::battles_participant, %s::jsonb)
    ON CONFLICT (fight_id, entrant) DO UPDATE
    SET status = excluded.status, sheet = excluded.sheet, joined_at = excluded.joined_at
"""
AFTERMATH = """
    INSERT INTO battles_aftermath (fight_id, quarter, stage, chooser_id, deadline, choices, plan)
    VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT (fight_id) DO UPDATE SET
        stage = excluded.stage, chooser_id = excluded.chooser_id, deadline = excluded.deadline,
        choices = excluded.choices, plan = excluded.plan
"""
decode_seats = msgspec.json.Decoder(list[Seat]).decode


def load(fight_id: int, actor: Actor, *, lock: bool = False) -> Scene:
    """Raises `Fight.DoesNotExist`, for a fight that the actor may not watch too."""
    for *row, seats in run(SELECT + "FOR NO KEY UPDATE" if lock else SELECT, min(fight_id, LARGEST_ID)):
        if actor.may_watch(fight := Fight.from_db("default", READ, row)):
            return Scene(fight, decode_seats(seats or "[]"), actor)
    raise Fight.DoesNotExist("There is no such fight.")


def columns(fight: Fight, names: Sequence[str]) -> list[object]:
    return [as_json(fight.house) if name == "house" else getattr(fight, name) for name in names]


def create(fight: Fight) -> None:
    [(fight.pk,)] = run(CREATE, *columns(fight, GIVEN))
    fight._state.adding = False


@cache
def statement(changed: tuple[str, ...]) -> str:
    return f"""
        WITH fight AS (SELECT %s::bigint AS fight_id, %s::timestamptz AS at), line AS (
            SELECT * FROM fight,
                unnest(%s::int[], %s::int[], %s::bigint[], %s::int[], %s::bytea[], %s::text[])
                AS line (number, kind, actor_id, refers_to, data, remark)
        ), logged AS (
            INSERT INTO battles_entry (fight_id, at, number, kind, actor_id, refers_to, data)
            SELECT fight_id, at, number, kind, actor_id, refers_to, data FROM line
        ), said AS (
            INSERT INTO battles_remark (fight_id, number, author_id, text, hidden)
            SELECT fight_id, number, actor_id, remark, false FROM line WHERE remark <> ''
        )
        UPDATE battles_fight SET {", ".join(f"{name} = %s" for name in changed)}
        WHERE id = (SELECT fight_id FROM fight) RETURNING pg_notify('fights', id::text)
    """


def save(scene: Scene) -> None:
    """Append the scene's new entries, move the fight's row on, and tell the streams."""
    fight, rows = scene.fight, []
    for line in scene.added:
        before, scene.head = scene.head, records.encode(line.record)
        if line.number == 1:
            scene.opening, fight.opening = scene.head, records.deflate(scene.head)
        data = records.deflate(scene.head, scene.opening if records.starts_run(line.number) else before)
        rows.append((line.number, int(line.kind), line.actor_id, line.refers_to, data, line.remark))
    fight.head = records.deflate(scene.head, scene.opening, level=4)
    changed = (*MOVING, *OPENING) if scene.added[0].number == 1 else MOVING
    run(
        statement(changed), fight.pk, scene.now, *map(list, zip(*rows, strict=True)), *columns(fight, changed)
    )


def save_places(fight: Fight, places: Sequence[Participant]) -> None:
    """Add these places to a fight, in order. One that it has already takes its new status and sheet."""
    run(PLACES, fight.pk, as_json([{name: getattr(place, name) for name in PLACE} for place in places]))


def save_aftermath(it: Aftermath) -> None:
    documents = (None if document is None else as_json(document) for document in (it.choices, it.plan))
    run(AFTERMATH, it.pk, it.quarter, str(it.stage), it.chooser_id, it.deadline, *documents)
