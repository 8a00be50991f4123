"""A fight's figures: bars over the turns, and each fighter's totals. What was rewound does not count.

A stored fight's recap is kept. A job follows live fights, so a page adds only their last entries to it.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from math import sqrt
from statistics import NormalDist

import msgspec
from msgspec import Struct

from battles import history
from battles.actors import BOT
from battles.models import Entry, Fight
from battles.scene import Line
from battles.watching import reels
from battles.watching.reels import Reel
from battles.watching.turns import opens_turn
from dragonworld.rules.board import Event
from dragonworld.server.rows import run

MOST_POINTS = 96  # past this, every other point is dropped
MOST_BEHIND = 32  # entries that the job leaves to a page
PAUSE_SECONDS = 0.1  # between fights, or the job's burst of work would slow people's moves


class Point(Struct, array_like=True, gc=False):
    """The bars as a turn opens: by label, then by entrant, the value and its maximum."""

    turn: int  # counted from 0
    number: int
    round: int
    bars: dict[str, dict[str, tuple[int, int]]]


class Throws(Struct, array_like=True, gc=False):
    count: int = 0
    total: int = 0


class Score(Struct, gc=False):
    dealt: int = 0
    taken: int = 0
    hits: int = 0
    crits: int = 0  # counted among the hits
    misses: int = 0
    biggest: int = 0
    biggest_at: int = 0  # its entry
    biggest_text: str = ""
    dice: dict[int, Throws] = {}  # by their number of sides

    @property
    def hit_rate(self) -> float | None:
        return self.hits / (self.hits + self.misses) if self.hits or self.misses else None

    @property
    def rolled(self) -> int:
        return sum(throws.total for throws in self.dice.values())

    @property
    def expected(self) -> float:
        return sum(throws.count * (sides + 1) / 2 for sides, throws in self.dice.items())

    @property
    def luck(self) -> float | None:
        """About what share of fair throws of the same dice add up to less."""
        variance = sum(throws.count * (sides**2 - 1) / 12 for sides, throws in self.dice.items())
        return NormalDist(self.expected, sqrt(variance)).cdf(self.rolled) if variance else None


class Recap(Struct):
    through: int = 0
    stops: list[int] = []  # every entry that opens a turn, rewound or not
    turns: int = 0
    stride: int = 1  # turns from one point to the next
    points: list[Point] = []
    latest: Point | None = None
    scores: dict[str, Score] = {}

    @property
    def course(self) -> list[Point]:
        """The points, up to the fight as it now stands."""
        ahead = self.latest and not (self.points and self.points[-1].number == self.latest.number)
        return [*self.points, self.latest] if self.latest and ahead else self.points

    def score(self, entrant: str) -> Score:
        return self.scores.get(entrant) or self.scores.setdefault(entrant, Score())


decode = msgspec.json.Decoder(Recap).decode
KEEP = """
    INSERT INTO battles_keptrecap AS kept (fight_id, through, data) VALUES (%s, %s, %s)
    ON CONFLICT (fight_id) DO UPDATE SET through = excluded.through, data = excluded.data
    WHERE kept.through < excluded.through
"""
BEHIND = """
    SELECT id FROM battles_fight WHERE status = 'live'
    AND number - coalesce((SELECT through FROM battles_keptrecap WHERE fight_id = id), 0) > %s
"""


def of(reel: Reel) -> Recap:
    if reel.fight is None:
        return caught_up(Recap(), reel)
    kept = run("SELECT data FROM battles_keptrecap WHERE fight_id = %s", reel.fight.pk)
    recap = decode(kept[0][0]) if kept else Recap()
    if recap.through < reel.length:
        recap = caught_up(recap, reel)
        run(KEEP, reel.fight.pk, recap.through, msgspec.json.encode(recap))
    return recap


def keep_up() -> None:
    for (fight_id,) in run(BEHIND, MOST_BEHIND):
        with suppress(Fight.DoesNotExist):  # a practice fight that has just been cleared away
            of(reels.load(fight_id, BOT))
        time.sleep(PAUSE_SECONDS)


def caught_up(recap: Recap, reel: Reel) -> Recap:
    new = reel.read(recap.through, reel.length)
    stops = [*recap.stops, *(line.number for line in new if opens_turn(line))]
    counted = [line for line in new if line.kind == Entry.Kind.OPENING or line.record.command]
    if any(line.kind == Entry.Kind.REWIND for line in new):
        recap, counted = Recap(), history.standing([*reel.read(0, recap.through), *new])
    for line in counted:
        add_up(recap, line)
    plot(recap, reel, filter(opens_turn, counted))
    if counted:
        recap.latest = point_of(reel, counted[-1], recap.turns)
    recap.through, recap.stops = reel.length, stops
    return recap


def add_up(recap: Recap, line: Line) -> None:
    for event in line.record.events:
        if event.kind in ("hit", "crit", "miss", "harm"):
            add_blow(recap, event, line.number)
    for roll in line.record.rolls:
        if thrower := roll.by or line.record.entrant:
            throws = recap.score(thrower).dice.setdefault(roll.sides, Throws())
            throws.count += len(roll.faces)
            throws.total += sum(roll.faces)


def add_blow(recap: Recap, event: Event, number: int) -> None:
    if event.at:
        recap.score(event.at).taken += event.amount
    if event.by in ("", event.at):
        return
    score = recap.score(event.by)
    score.dealt += event.amount
    score.hits += event.kind in ("hit", "crit")
    score.crits += event.kind == "crit"
    score.misses += event.kind == "miss"
    if event.amount > score.biggest:
        score.biggest, score.biggest_at, score.biggest_text = event.amount, number, event.text


def plot(recap: Recap, reel: Reel, openings: Iterable[Line]) -> None:
    new = list(enumerate(openings, recap.turns))
    recap.turns += len(new)
    while recap.turns > MOST_POINTS * recap.stride:
        recap.stride *= 2
    recap.points = [point for point in recap.points if point.turn % recap.stride == 0]
    recap.points += [point_of(reel, line, turn) for turn, line in new if turn % recap.stride == 0]


def point_of(reel: Reel, line: Line, turn: int) -> Point:
    """A split fighter's bodies are added together, and both halves of a fusion share its bars."""
    board, bars = reel.board(line), dict[str, dict[str, tuple[int, int]]]()
    for card in board.cards:
        for bar in card.bars:
            if bar is card.bars[0] or bar.tone == "energy":
                levels = bars.setdefault(bar.label, {})
                for entrant in card.entrants:
                    value, most = levels.get(entrant, (0, 0))
                    levels[entrant] = (value + max(bar.value, 0), most + bar.most)
    return Point(turn, line.number, board.round, bars)
