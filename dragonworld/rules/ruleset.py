"""All that the site knows of a game. It assumes no HP, no d20 and nothing about who is asked next."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from msgspec import Struct

from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Board, Condition, Event, Figure, Stat, Tip, Viewer
from dragonworld.rules.dice import Dice
from dragonworld.rules.errors import Refused
from dragonworld.rules.moves import Command, Entrant, Option, Prompt

Values = Mapping[str, Any]

MOST_FIGHTERS = 16
UNEDITED: Values = frozendict()  # house rules that all take their defaults


def check_newcomer(id: str, characters: int, taken: Collection[str]) -> None:
    """Refuse an entrant whom a fight of this many characters, with these ids in use, cannot take."""
    if characters >= MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} characters.")
    if id in taken:
        raise Refused(f"The id '{id}' is already in this fight.")
    if not id or {"+", "@"} & set(id):
        raise Refused("A fighter needs an id that holds no + or @.")


class Fate(Struct, frozen=True):
    """How a fight ended for one entrant."""

    entrant: str
    condition: Condition
    won: bool
    lootable: bool = False
    killable: bool = False


class Outcome(Struct, frozen=True):
    winner: str | None  # a side; None is a draw
    fates: tuple[Fate, ...]


class Convention(Struct, frozen=True):
    """A default of ours that has no setting, since its only alternative is a GM's judgement."""

    rule: str
    otherwise: str  # how a GM departs from it


class Ruleset[State](ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    credit: ClassVar[str]  # a sentence on who wrote the game
    state_type: type[State]  # typed, plain data; anything ordered is a list, since jsonb reorders keys

    house_asks: ClassVar[Sequence[Ask]] = ()
    conventions: ClassVar[Sequence[Convention]] = ()
    sheet_asks: ClassVar[Sequence[Ask]] = ()  # the typed-in part of a sheet
    technique_asks: ClassVar[Sequence[Ask]] = ()  # a custom move, which a sheet lists under `techniques`

    # Sheets

    @abstractmethod
    def describe_sheet(self, sheet: Values, house: Values = UNEDITED) -> list[Stat]:
        """A sheet's derived values under these house rules. Raises `Invalid`, with the place, if the sheet
        is illegal, which no house rule changes."""

    @abstractmethod
    def describe_technique(self, build: Values) -> list[Stat]:
        """A custom move's numbers, from answers to `technique_asks`, which must hold under any house rules.
        Raises `Invalid` if it is illegal."""

    # Fights

    @abstractmethod
    def start(self, lineup: Sequence[Entrant], house: Values, dice: Dice) -> tuple[State, list[Event]]:
        """Begin a fight. House rules that are left out take their defaults."""

    @abstractmethod
    def prompt(self, state: State, *, explain: bool = True) -> Prompt | None:
        """Who decides and their options, or None once it is over. `explain` adds what is barred, and why."""

    @abstractmethod
    def overrides(self, state: State) -> list[Option]:
        """What a GM may change now, as options for commands by `GM`."""

    @abstractmethod
    def apply(self, state: State, command: Command, dice: Dice) -> list[Event]:
        """Change the state in place, or raise `Refused` and change nothing."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> Board:
        """The only place that hides anything."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None while the fight goes on."""

    def aftermath(self, state: State, killed: Collection[str]) -> dict[str, dict[str, Any]]:
        """What a finished real fight does to each entrant's sheet, if the victors kill these entrants."""
        return {}

    def odds(self, state: State, prompt: Prompt) -> Mapping[str, tuple[Figure, ...]]:
        """What each option is worth, by its key, from what the one who decides may see."""
        return {}

    # Bots

    bot_levels: ClassVar[Sequence[str]] = ("random", "easy", "strong")

    def choose(self, state: State, prompt: Prompt, level: str, random: Random) -> Command:
        """A bot's move, from the options and public information only."""
        if level != "random":
            return self.think(state, prompt, level)
        return prompt.options[int(random.random() * len(prompt.options))].sample(prompt.by, random)

    @abstractmethod
    def think(self, state: State, prompt: Prompt, level: str) -> Command:
        """The easy or the strong bot's move for a fighter."""

    def moves_in(self, command: Command) -> tuple[str, ...]:
        """What a simulation counts as used: the move, and any technique that it is made with."""
        using = command.answers.get("using")
        return (command.move, str(using)) if using else (command.move,)

    # A newcomer's first lesson

    lesson_sheets: ClassVar[tuple[Values, Values]] = ({}, {})  # the pupil's and the bot's

    def coach(self, state: State, prompt: Prompt) -> Tip | None:
        """Advice for the pupil, who is to move."""
        return None

    # Fight scripts

    purposes: ClassVar[Sequence[str]]  # what dice are rolled for
    # The answers that are a word or a list.
    several: ClassVar[Collection[str]] = ("at", "with", "drop", "carrying")

    @abstractmethod
    def vocabulary(self, state: State) -> Mapping[str, Collection[str] | range | None]:
        """The keys of a script's step, each with the words or numbers that it could ever hold in this fight
        (None for free text, ratios and switches). `by` lists the bodies, `do` and `use` the moves; the rest
        are answers."""

    def implied(self, state: State, command: Command) -> Command | None:
        """A command that a script may leave unwritten before this one."""
        return None

    @abstractmethod
    def report(self, state: State) -> dict[str, dict[str, Any]]:
        """Each body's values as plain data, hidden ones included, for a script to check."""
