"""Reads a fight's log."""

from collections.abc import Iterable

from battles import records
from battles.models import Entry, Fight, Participant
from battles.scene import Line
from dragonworld.rules.moves import Entrant
from dragonworld.server.rows import run
from dragonworld.world.errors import Denied

SELECT = """
    SELECT entry.number, kind, at, data, actor_id, username, refers_to, text
    FROM battles_entry entry
    LEFT JOIN world_user ON world_user.id = actor_id
    LEFT JOIN battles_remark remark
        ON remark.fight_id = entry.fight_id AND remark.number = entry.number AND NOT hidden
    WHERE entry.fight_id = %s AND entry.number > %s AND entry.number <= %s
    ORDER BY entry.number
"""


def lines(fight: Fight, *, after: int = 0, through: int | None = None) -> list[Line]:
    """The entries numbered above `after`, in order, in one query."""
    through = fight.number if through is None else min(through, fight.number)
    if through <= max(after, 0):
        return []
    json = opening = records.inflate(fight.opening)
    found = []
    rows = run(SELECT, fight.pk, after - after % records.RUN, through)
    for number, kind, at, data, actor_id, actor, refers_to, text in rows:
        json = records.inflate(data, opening if records.starts_run(number) else json)
        if number > after:
            found.append(
                Line(number, kind, at, records.decode(json), actor_id, actor or "", refers_to, text or "")
            )
    return found


def line(fight: Fight, number: int) -> Line:
    if not 1 <= number <= fight.number:
        raise Denied(f"This fight's log runs from 1 to {fight.number:,}.", "number")
    return lines(fight, after=number - 1, through=number)[0]


def standing(log: Iterable[Line]) -> list[Line]:
    """Of a whole log, the opening and the commands that no rewind has undone. They replay to its end."""
    kept: dict[int, tuple[Line, int]] = {}  # by number: the last command standing, and the entry before it
    last = 0
    for entry in log:
        if entry.kind == Entry.Kind.REWIND and entry.refers_to:
            kept[entry.number] = kept[entry.refers_to]
        elif entry.kind == Entry.Kind.OPENING or entry.record.command:
            kept[entry.number] = (entry, last)
        else:
            kept[entry.number] = kept[last]
        last = entry.number
    found = []
    while last:
        entry, last = kept[last]
        found.append(entry)
    return found[::-1]


def lineup(fight: Fight) -> list[Entrant]:
    """Those who were there at the start, with their private sheets as they were frozen."""
    starters = fight.participants.filter(status=Participant.Status.IN, joined_at=0)
    return [place.as_entrant() for place in starters]
