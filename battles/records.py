"""What an entry of the log stores, and how it is packed.

A command changes little, so each record is deflated with the one before it as its dictionary. Every `RUN`th
uses the fight's opening instead, so that reading one entry never means reading the whole log.
"""

import zlib

import msgspec
from msgspec import Raw, Struct

from dragonworld.rules.board import Event
from dragonworld.rules.dice import Roll
from dragonworld.rules.moves import Command
from dragonworld.rules.ruleset import Ruleset

FORMAT = 1
RUN = 16
BARE = -zlib.MAX_WBITS  # no header or checksum


class Throw(Struct, frozen=True, tag=True):
    """A command that its player is bound to, waiting for dice from the table."""

    command: Command
    entrant: str  # who sent it
    kind: int  # of the entry that it will make
    thrown: tuple[Roll, ...]
    count: int
    sides: int
    purpose: str
    faces: tuple[int, ...] = ()  # of this roll so far
    label: str = ""  # of the move, with its target
    by: str = ""  # whose dice these are, if not the sender's

    @property
    def roller(self) -> str:
        return self.by or self.entrant

    @property
    def left(self) -> int:
        return self.count - len(self.faces)


class Proposal(Struct, frozen=True, tag=True):
    """One side's answer to a question for a referee, waiting for another side to confirm it."""

    command: Command
    entrant: str
    text: str


class Motion(Struct, frozen=True):
    """A request that opponents or a GM must agree to: a take-back, or else a change of dice."""

    entrant: str
    text: str
    needs: tuple[str, ...]  # the entrants whose players have yet to agree
    take_back: int | None = None  # the entry to go back to
    left: int | None = None  # seconds that the turn there had left at the asking, if it is not this turn
    stops_clock: bool = False


class Record(Struct, frozen=True, array_like=True, omit_defaults=True):
    state: Raw  # after the entry; JSON, since Power Levels outgrow MessagePack's integers
    events: list[Event]
    command: Command | None = None
    rolls: list[Roll] = []
    entrant: str = ""  # who moved or spoke
    due: int = 0  # the deadline in force, or that a stopped clock would give, as a Unix time
    entered: bool = False  # its dice came from the table
    pending: Throw | Proposal | None = None
    motion: Motion | None = None
    excused: str = ""  # the last `Fight.clock_for` that a request has stopped


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Record).decode


def starts_run(number: int) -> bool:
    return number % RUN == 1


def deflate(json: bytes, dictionary: bytes = b"", *, level: int = 6) -> bytes:
    packer = zlib.compressobj(level, wbits=BARE, memLevel=5, zdict=dictionary)
    return bytes([FORMAT]) + packer.compress(json) + packer.flush()


def inflate(data: bytes | memoryview, dictionary: bytes = b"") -> bytes:
    if data[0] != FORMAT:
        raise ValueError(f"This fight is stored in format {data[0]}, which needs a newer Dragon World.")
    return zlib.decompressobj(BARE, zdict=dictionary).decompress(data[1:])


def state_of[State](game: Ruleset[State], saved: Raw) -> State:
    return msgspec.json.decode(saved, type=game.state_type)
