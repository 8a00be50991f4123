"""A fight in memory: its row, its seats, its state, and the entries that this request adds."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils import timezone
from msgspec import Raw, Struct

from battles import records
from battles.actors import Actor, Seat
from battles.models import Entry, Fight
from battles.records import Motion, Proposal, Record, Throw
from dragonworld.rules.board import Board, Card, Event, Figure, Viewer
from dragonworld.rules.games import games
from dragonworld.rules.moves import GM, Prompt
from dragonworld.rules.ruleset import Outcome

KINDS = {kind.value: kind.name.lower() for kind in Entry.Kind}  # as pages and the API name them


class Line(Struct):
    """An entry of the log, unpacked. All of it but the record's state, command and pending is public."""

    number: int
    kind: int
    at: datetime
    record: Record
    actor_id: int | None = None
    actor: str = ""  # their name; empty for the site, the bot, a visitor or a deleted account
    refers_to: int | None = None
    remark: str = ""  # empty once it is hidden or its author has left


class Scene:
    def __init__(self, fight: Fight, seats: list[Seat], actor: Actor) -> None:
        self.fight, self.actor = fight, actor
        self.seat(seats)
        self.game = games()[fight.game]
        self.now = timezone.now()
        self.added: list[Line] = []
        self.aside = ""  # a word for the actor alone, on what they sent
        self.opening = self.head = b""  # the first and the last stored record, as JSON
        self.state: Any = None
        self.saved = Raw()  # the state as the last entry has it
        self.pending: Throw | Proposal | None = None
        self.motion: Motion | None = None
        self.excused = ""
        if fight.number:
            self.opening = records.inflate(fight.opening)
            self.head = records.inflate(fight.head, self.opening)
            head = records.decode(self.head)
            self.restore(head.state)
            self.pending, self.motion, self.excused = head.pending, head.motion, head.excused

    def seat(self, seats: Iterable[Seat]) -> None:
        self.seats = {seat.entrant: seat for seat in seats}
        self.mine = [seat for seat in self.seats.values() if self.actor.plays(self.fight, seat)]

    def restore(self, saved: Raw) -> None:
        self.saved = saved
        self.state = records.state_of(self.game, saved)
        self.__dict__.pop("prompt", None)

    def keep(self) -> None:
        """Note that the state has changed."""
        self.saved = Raw(records.encode(self.state))
        self.__dict__.pop("prompt", None)

    def add(
        self,
        kind: int,
        events: list[Event],
        *,
        remark: str = "",
        refers_to: int | None = None,
        decides: bool = True,
        **details: Any,
    ) -> None:
        """Append an entry with the state and requests as they now stand. `details` are fields of `Record`.

        Unless it `decides` something, a move that was chosen before it is still good.
        """
        fight = self.fight
        fight.number += 1
        if decides:
            fight.decided = fight.number
        deadline = fight.deadline if fight.clock_left is None else self.now + fight.clock_left
        details |= {"pending": self.pending, "motion": self.motion, "excused": self.excused}
        record = Record(self.saved, events, due=int(deadline.timestamp()) if deadline else 0, **details)
        line = Line(fight.number, kind, self.now, record, refers_to=refers_to, remark=remark)
        if self.actor.user and kind != Entry.Kind.AUTOMATIC:
            line.actor_id, line.actor = self.actor.user.pk, self.actor.user.username
        self.added.append(line)

    def note(self, text: str, *, entrant: str = "", decides: bool = True) -> None:
        self.add(Entry.Kind.NOTE, [Event("move", text, entrant)], entrant=entrant, decides=decides)

    @property
    def is_live(self) -> bool:
        return self.fight.status == Fight.Status.LIVE

    @cached_property
    def prompt(self) -> Prompt | None:
        """Private to whoever `may_answer`: it names unused techniques."""
        return self.game.prompt(self.state) if self.is_live else None

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def viewer(self) -> Viewer:
        return Viewer(frozenset(seat.entrant for seat in self.mine), self.is_impartial_gm)

    def board(self) -> Board:
        """The fight as the actor may see it."""
        return self.game.view(self.state, self.viewer)

    def body_of(self, entrant: str) -> Card | None:
        cards = self.board().cards
        return next((c for c in cards if entrant in c.entrants and c.condition == "fighting"), None)

    def plays(self, entrant: str) -> bool:
        return any(seat.entrant == entrant for seat in self.mine)

    @property
    def takes_part(self) -> bool:
        return bool(self.mine) or self.actor.is_gm

    @property
    def speaker(self) -> str:
        """Which of their fighters the actor speaks as: the one who is asked, or else the first."""
        return self.fight.waiting_for if self.plays(self.fight.waiting_for) else self.mine[0].entrant

    @property
    def sides(self) -> dict[str, list[str]]:
        """The names on each side."""
        seats = self.seats.values()
        return {seat.side: [other.name for other in seats if other.side == seat.side] for seat in seats}

    @property
    def character_ids(self) -> list[int]:
        return [seat.character_id for seat in self.seats.values() if seat.character_id]

    def opponents(self, entrant: str) -> list[Seat]:
        side = self.seats[entrant].side
        return [seat for seat in self.seats.values() if seat.side != side]

    @property
    def is_impartial_gm(self) -> bool:
        """A GM with a character of their own in the fight is a player there, except at the desk."""
        return self.actor.is_gm and all(seat.is_npc for seat in self.mine)

    @property
    def referees(self) -> bool:
        """Whether the actor's word alone settles a question for a referee."""
        if self.fight.kind == Fight.Kind.PRACTICE:
            return self.actor.may_watch(self.fight)
        return self.is_impartial_gm

    def may_answer(self, prompt: Prompt) -> bool:
        """Whether the prompt's options are the actor's to choose from, or to propose."""
        if prompt.entrant == GM:
            return self.referees or bool(self.mine)
        return self.plays(prompt.entrant)

    @property
    def offered(self) -> Prompt | None:
        """The prompt, if the actor may choose from its options now. A referee may overrule a proposal."""
        waiting_for = self.fight.waiting_for
        prompt = self.prompt if waiting_for == GM or self.plays(waiting_for) else None
        free = not self.pending or (isinstance(self.pending, Proposal) and self.referees)
        return prompt if prompt and free and self.may_answer(prompt) else None

    def odds(self) -> Mapping[str, tuple[Figure, ...]]:
        """What each offered option is worth, by its key, where the world shows that."""
        prompt = self.offered
        return self.game.odds(self.state, prompt) if prompt and self.fight.show_odds else {}

    @property
    def is_late(self) -> bool:
        return self.fight.deadline is not None and self.fight.deadline <= self.now
