"""A fight as the API shows it. What is hidden is decided by the rules' `view` and by `Scene`, not here."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from battles import models
from battles.scene import KINDS, Line
from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Badge, Condition, EventKind, Figure
from dragonworld.rules.moves import Barred
from dragonworld.world.api.shapes import Stat, Term
from dragonworld.world.rest import Big, shown

Act = Literal["claim", "roll", "confirm", "agree"]


class Sum(Struct):
    label: str
    total: Big
    terms: tuple[Term, ...]


class Event(Struct):
    """One sentence of the log. `by` and `at` are entrants."""

    kind: EventKind
    text: str
    by: str
    at: str
    amount: Big
    technique: str
    sums: tuple[Sum, ...]


class Roll(Struct):
    purpose: str
    sides: int
    faces: tuple[int, ...]
    by: Annotated[str, Meta(description="Whose dice they are, if not the entry's entrant's.")]


class Entry(Struct):
    """One row of the log. It is the same for everyone."""

    number: int
    kind: Annotated[str, Meta(extra_json_schema={"enum": list(KINDS.values())})]
    at: datetime
    actor: str
    entrant: str
    events: list[Event]
    rolls: list[Roll]
    entered: Annotated[bool, Meta(description="Its dice came from the table.")]
    remark: str
    refers_to: Annotated[int | None, Meta(description="The entry that a rewind restores or a hiding hides.")]


class Bar(Struct):
    label: str
    value: Big
    most: Big
    tone: str


class Threat(Struct):
    """An attack that waits on a fighter, and what it will do as things stand."""

    label: str
    forecast: str
    lands: bool
    sums: tuple[Sum, ...]


class Card(Struct):
    """One body on the field. Copies share an entrant, and a fusion has two."""

    id: str
    name: str
    side: str
    entrants: tuple[str, ...]
    condition: Condition
    bars: tuple[Bar, ...]
    stats: tuple[Stat, ...]
    versus: tuple[Stat, ...]
    badges: tuple[Badge, ...]
    incoming: tuple[Threat, ...]


class Board(Struct):
    cards: tuple[Card, ...]
    round: int
    turn: str | None
    steps: tuple[str, ...]
    step: int


class Option(Struct):
    """A legal move. Send its `key`, with answers to any of its `asks`."""

    key: str
    move: str
    label: str
    group: str
    cost: str
    detail: str
    given: dict[str, Any]
    asks: Sequence[Ask]
    flow: Annotated[bool, Meta(description="It only carries the turn on, as ending it does.")]
    odds: Sequence[Figure]


class Prompt(Struct):
    by: str
    question: str
    options: list[Option]
    barred: list[Barred]


class Seat(Struct):
    entrant: str
    name: str
    side: str
    character_id: int | None
    is_npc: bool
    bot: str


class Participant(Seat):
    status: models.Participant.Status
    won: bool | None


class DiceOwed(Struct):
    """A move is bound, and waits for dice from the table."""

    entrant: str
    count: int
    sides: int
    purpose: str
    avrae: str


class Proposal(Struct):
    """One side's answer to a question for a referee, which another side must confirm."""

    entrant: str
    text: str


class Motion(Struct):
    """A take-back or a change of dice, which those in `needs`, or a GM, must agree to."""

    entrant: str
    text: str
    needs: tuple[str, ...]


class Fight(Struct):
    id: int
    title: str
    game: str
    kind: models.Fight.Kind
    status: models.Fight.Status
    number: Annotated[int, Meta(description="Of the last entry. Send it back as `seen`.")]
    waiting_for: Annotated[str, Meta(description="An entrant, `@gm` for a referee, or empty.")]
    deadline: datetime | None
    paused: bool
    table_dice: bool
    winner: Annotated[str, Meta(description="A side. Empty in a draw, and until the end.")]
    started_at: datetime | None
    finished_at: datetime | None


class Screen(Struct):
    """A fight as the caller may see it now."""

    fight: Fight
    seats: list[Seat]
    mine: Annotated[list[str], Meta(description="The entrants whom the caller plays.")]
    board: Annotated[Board | None, Meta(description="Null until the fight begins.")]
    prompt: Annotated[Prompt | None, Meta(description="Null unless it is the caller's move.")]
    dice: DiceOwed | None
    proposal: Proposal | None
    motion: Motion | None
    may: Annotated[list[Act], Meta(description="What else the caller may do now.")]
    entries: Annotated[list[Entry], Meta(description="Those that this call added to the log.")]
    aside: Annotated[str, Meta(description="A word on what was sent, such as how a roll was read.")]


def entry_view(line: Line) -> Entry:
    record = line.record
    return Entry(
        number=line.number,
        kind=KINDS[line.kind],
        at=line.at,
        actor=line.actor,
        entrant=record.entrant,
        events=shown(list[Event], record.events),
        rolls=shown(list[Roll], record.rolls),
        entered=record.entered,
        remark=line.remark,
        refers_to=line.refers_to,
    )
