"""Bots fight each other. A fight depends only on its matchup, seed and number, so work can be split."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from msgspec import Struct, field

from dragonworld.rules.board import Event
from dragonworld.rules.dice import RandomDice, Roll
from dragonworld.rules.games import games
from dragonworld.rules.moves import GM, Command, Entrant, Prompt

MOST_ROUNDS = 100  # a fight that passes them is a draw
MOST_COMMANDS = 50_000  # and so is one that goes round in circles within a round
WOUNDING = ("hit", "crit", "harm")


class Matchup(Struct, frozen=True):
    """Plain data, so that it can be stored or handed to another process."""

    game: str
    lineup: list[Entrant]
    levels: dict[str, str]  # the bot that plays each side
    house: dict[str, Any] = {}
    most_rounds: int = MOST_ROUNDS


class Usage(Struct):
    """What one entrant did with one move."""

    name: str
    uses: int = 0
    damage: int = 0  # that enemies took from it
    fights: int = 0  # in which it was used
    wins: int = 0  # among those

    def add(self, other: Usage) -> None:
        self.name = min(self.name, other.name, key=lambda name: (len(name), name))  # the one with no rider
        self.uses += other.uses
        self.damage += other.damage
        self.fights += other.fights
        self.wins += other.wins


class Tally(Struct):
    """Any number of fights. Tallies come to the same sum in whatever order they are added."""

    fights: int = 0
    wins: dict[str, int] = field(default_factory=dict)  # by side
    draws: int = 0
    commands: int = 0
    rounds: dict[int, int] = field(default_factory=dict)  # how many fights lasted each number of rounds
    moves: dict[str, dict[str, Usage]] = field(default_factory=dict)  # by entrant, then by move
    rulings: int = 0  # questions for a GM, which took their usual answers

    def add(self, other: Tally) -> None:
        self.fights += other.fights
        self.draws += other.draws
        self.commands += other.commands
        self.rulings += other.rulings
        for side, wins in other.wins.items():
            self.wins[side] = self.wins.get(side, 0) + wins
        for length, fights in other.rounds.items():
            self.rounds[length] = self.rounds.get(length, 0) + fights
        for entrant, moves in other.moves.items():
            mine = self.moves.setdefault(entrant, {})
            for move, usage in moves.items():
                mine.setdefault(move, Usage(usage.name)).add(usage)

    @property
    def mean_rounds(self) -> float:
        return sum(length * fights for length, fights in self.rounds.items()) / max(1, self.fights)


class Made(Struct, frozen=True):
    """A command with the dice that it rolled and the log that it wrote. The opening has no command."""

    command: Command | None
    rolls: list[Roll]
    events: list[Event]


class Bout:
    """One fight, played out as it is made. Raises `Refused` or `Invalid` if the line-up cannot start."""

    def __init__(self, matchup: Matchup, seed: int, number: int, *, record: bool = False) -> None:
        self.matchup, self.game = matchup, games()[matchup.game]
        self.sides = {entrant.id: entrant.side for entrant in matchup.lineup}
        self.made: list[Made] = []  # kept only if it is recorded
        self.commands = self.rulings = 0
        self.names: dict[str, str] = {}  # of the moves made; empty for those that only carry the turn on
        self.uses: Counter[tuple[str, str]] = Counter()
        self.damage: Counter[tuple[str, str]] = Counter()
        self.latest: dict[str, str] = {}  # each entrant's last move on their own turn
        self.turn_of = ""
        # Two streams, so that nothing a bot draws tells it of the dice or moves them.
        self.play(RandomDice(Random(f"dice {seed} {number}")), Random(f"bots {seed} {number}"), record)
        outcome = self.game.outcome(self.state)
        self.winner = outcome.winner if outcome else None
        self.rounds: int = min(self.state.round, matchup.most_rounds)

    def play(self, dice: RandomDice, random: Random, record: bool) -> None:
        game, matchup = self.game, self.matchup
        levels = {entrant: matchup.levels[side] for entrant, side in self.sides.items()}
        state, events = game.start(matchup.lineup, matchup.house, dice)
        self.state, command = state, None
        while True:
            if record:
                self.made.append(Made(command, dice.rolls, events))
            dice.rolls = []
            self.count_damage(events)
            prompt = game.prompt(state, explain=False)
            if not prompt or state.round > matchup.most_rounds or self.commands >= MOST_COMMANDS:
                return
            if prompt.automatic:
                command = prompt.automatic
            elif prompt.entrant == GM:
                command = plain_ruling(prompt)
                self.rulings += 1
            else:
                command = game.choose(state, prompt, levels[prompt.entrant], random)
                self.count_use(prompt, command)
            events = game.apply(state, command, dice)
            self.commands += 1

    def count_use(self, prompt: Prompt, command: Command) -> None:
        move, entrant = command.move, prompt.entrant
        if move not in self.names:
            option = next(option for option in prompt.options if option.move == move)
            self.names[move] = "" if option.flow else option.label.partition(":")[0].partition(" with ")[0]
        if self.names[move]:
            for move in self.game.moves_in(command):
                self.uses[entrant, move] += 1
            if entrant == self.turn_of or entrant not in self.latest:
                self.latest[entrant] = move

    def count_damage(self, events: list[Event]) -> None:
        for event in events:
            if event.kind == "turn":
                self.turn_of = event.by
            elif event.amount and event.by and event.kind in WOUNDING:
                move = event.technique or self.latest.get(event.by)
                if move and self.sides.get(event.at) != self.sides[event.by]:
                    self.damage[event.by, move] += event.amount

    def name_of(self, entrant: Entrant, move: str) -> str:
        customs = (known for known in entrant.sheet.get("techniques") or () if isinstance(known, dict))
        custom = next((known.get("name") for known in customs if known.get("id") == move), None)
        return str(custom or self.names.get(move) or move.replace("-", " ").title())

    def tally(self) -> Tally:
        wins = {side: int(side == self.winner) for side in self.sides.values()}
        tally = Tally(
            1, wins, int(self.winner is None), self.commands, {self.rounds: 1}, rulings=self.rulings
        )
        entrants = {entrant.id: entrant for entrant in self.matchup.lineup}
        for key in self.uses | self.damage:
            entrant, move = entrants[key[0]], key[1]
            usage = Usage(
                self.name_of(entrant, move), self.uses[key], self.damage[key], 1, wins[entrant.side]
            )
            tally.moves.setdefault(entrant.id, {})[move] = usage
        return tally


def plain_ruling(prompt: Prompt) -> Command:
    """Where a game leaves it to a referee and there is none: the first ruling on offer, as it comes."""
    return prompt.options[0].command(prompt.by, {})


def simulate(matchup: Matchup, seed: int, numbers: Iterable[int]) -> Tally:
    """Play the fights with these numbers."""
    tally = Tally()
    for number in numbers:
        tally.add(Bout(matchup, seed, number).tally())
    return tally
