"""What a fight shows, in terms that fit every game. All of it is hashable, so its rendering can be cached."""

from typing import Literal

from msgspec import Struct


class Term(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One labelled part of a number, with the faces if dice made it."""

    label: str
    value: int
    sides: int = 0
    faces: tuple[int, ...] = ()


class Sum(Struct, frozen=True, array_like=True, gc=False):
    """A number that opens into its terms: Defense 15 = 8 + 4 Mobility + 3 Rapid Movement."""

    label: str
    total: int
    terms: tuple[Term, ...] = ()


EventKind = Literal[
    "turn",  # opens a turn in the log
    "move",
    "attack",
    "hit",  # `by` hit `at`, who lost `amount`
    "crit",  # as a hit
    "miss",
    "harm",  # `at` lost `amount` to something that is not a hit
    "gain",
    "status",
    "fall",
    "gm",
    "result",
]


class Event(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One sentence of the log, as plain text. Events are public, so they hold no secrets."""

    kind: EventKind
    text: str
    by: str = ""  # entrants' ids, so that records follow the character and not the body
    at: str = ""
    amount: int = 0
    sums: tuple[Sum, ...] = ()
    technique: str = ""  # the move that dealt `amount`, where the game can tell


class Viewer(Struct, frozen=True):
    """Who is looking: the entrants whose sheets they may read. A spectator has none."""

    entrants: frozenset[str] = frozenset()
    gm: bool = False


SPECTATOR = Viewer()


class Bar(Struct, frozen=True, gc=False):
    """A resource. A card's first bar is the one that its fighter falls without."""

    label: str
    value: int
    most: int
    tone: Literal["life", "energy", "shield", "fury"]


class Stat(Struct, frozen=True, gc=False):
    label: str
    value: str
    terms: tuple[Term, ...] = ()
    note: str = ""  # explains what is not a plain sum, such as a multiplied Power Level


class Badge(Struct, frozen=True, gc=False):
    label: str
    tone: Literal["good", "bad", "plain"] = "plain"
    turns: int | None = None


class Threat(Struct, frozen=True, gc=False):
    """An attack that waits on a fighter, and what it will do as things stand."""

    label: str
    forecast: str
    lands: bool
    sums: tuple[Sum, ...] = ()


Condition = Literal["fighting", "knocked-out", "dead", "fled"]


class Card(Struct, frozen=True, gc=False):
    """One body on the field. Copies share an entrant; a fusion has two, and the first drives it."""

    id: str
    name: str
    side: str
    entrants: tuple[str, ...]
    condition: Condition
    bars: tuple[Bar, ...]
    stats: tuple[Stat, ...] = ()
    versus: tuple[Stat, ...] = ()  # standing against each other fighter, such as League
    badges: tuple[Badge, ...] = ()
    incoming: tuple[Threat, ...] = ()


class Board(Struct, frozen=True):
    cards: tuple[Card, ...]  # in turn order
    round: int
    turn: str | None  # the card whose turn it is
    steps: tuple[str, ...] = ()
    step: int = 0  # index into `steps`


class Figure(Struct, frozen=True, gc=False):
    """One of an option's odds: a chance from 0 to 1, or an expected amount."""

    label: str
    value: float
    chance: bool = True
    exact: bool = True
    at: str = ""  # the card that it is about, where the option asks for a target


class Tip(Struct, frozen=True):
    """What the coach says in a first lesson."""

    topic: str
    title: str
    text: str
