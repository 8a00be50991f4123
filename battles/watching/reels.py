"""A fight as something to play back, whether it is in the database or was only simulated."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from msgspec import Raw

from battles import history, records, store
from battles.actors import Actor, Seat
from battles.models import Entry, Fight
from battles.records import Record
from battles.scene import Line, Scene
from dragonworld.rules.board import SPECTATOR, Board
from dragonworld.rules.dice import Roll, TableDice
from dragonworld.rules.moves import GM, Command, Entrant
from dragonworld.rules.ruleset import Outcome, Ruleset, Values


@dataclass(frozen=True)
class Reel:
    title: str
    game: Ruleset[Any]
    seats: dict[str, Seat]
    length: int
    read: Callable[[int, int], list[Line]]  # the entries above one number, through another
    fight: Fight | None = None

    def board(self, line: Line) -> Board:
        """What a spectator saw after this entry."""
        return self.game.view(records.state_of(self.game, line.record.state), SPECTATOR)

    def outcome(self, line: Line) -> Outcome | None:
        return self.game.outcome(records.state_of(self.game, line.record.state))

    def seats_on(self, board: Board) -> dict[str, Seat]:
        """With a stand-in for anyone whose joining was later rewound."""
        gone = ((id, card) for card in board.cards for id in card.entrants if id not in self.seats)
        return self.seats | {id: plain_seat(id, card.name, card.side) for id, card in gone}


def plain_seat(entrant: str, name: str, side: str) -> Seat:
    return Seat(entrant, name, side, None, None, False, "", None)


def of(scene: Scene) -> Reel:
    fight = scene.fight

    def read(after: int, through: int) -> list[Line]:
        return history.lines(fight, after=after, through=through)

    return Reel(fight.title, scene.game, scene.seats, fight.number, read, fight)


def load(fight_id: int, actor: Actor) -> Reel:
    """Raises `Fight.DoesNotExist` unless the fight has begun and the actor may watch it."""
    scene = store.load(fight_id, actor)
    if not scene.fight.number:
        raise Fight.DoesNotExist("This fight has not begun.")
    return of(scene)


def rehearse(
    *,
    title: str,
    game: Ruleset[Any],
    lineup: Sequence[Entrant],
    house: Values,
    opening: Iterable[Roll],
    commands: Iterable[tuple[Command, Iterable[Roll]]],
) -> Reel:
    """Play recorded commands again, in memory. `opening` is what was rolled at the start."""
    now, dice = timezone.now(), TableDice(opening)
    state, events = game.start(lineup, house, dice)
    log = [Line(1, Entry.Kind.OPENING, now, Record(Raw(records.encode(state)), events, rolls=dice.rolls))]
    for command, rolls in commands:
        prompt, dice = game.prompt(state, explain=False), TableDice(rolls)
        entrant = prompt.entrant if prompt and command.by == prompt.by != GM else ""
        events = game.apply(state, command, dice)
        record = Record(Raw(records.encode(state)), events, command, dice.rolls, entrant)
        log.append(Line(len(log) + 1, Entry.Kind.MOVE, now, record))
    seats = {each.id: plain_seat(each.id, each.name, each.side) for each in lineup}
    return Reel(title, game, seats, len(log), lambda after, through: log[max(after, 0) : through])
