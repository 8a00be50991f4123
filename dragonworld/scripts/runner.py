"""Plays a script's steps on its game's engine."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from dragonworld.rules.board import Event
from dragonworld.rules.dice import Dice
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.moves import GM, JOIN
from dragonworld.scripts.expectations import compare
from dragonworld.scripts.reader import GM_WORD, Faces, Script, Step, place, read_step


class ScriptDice(Dice):
    """A number is what every such die shows, a list gives faces in order, and a die not given shows 1."""

    def __init__(self, faces: Faces) -> None:
        super().__init__()
        self.faces = {
            purpose: iter(given) if isinstance(given, list) else given for purpose, given in faces.items()
        }

    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        given = self.faces.get(purpose, 1)
        if isinstance(given, int):
            return (min(given, sides),) * count
        faces = tuple(islice(given, count))
        if (highest := max(faces, default=1)) > sides:
            raise Invalid(f"a d{sides} has no face {highest}", "dice", purpose)
        return faces + (1,) * (count - len(faces))


class Played(Struct):
    """One step as it went."""

    events: list[Event]
    refused: str | None
    report: dict[str, Any] | None
    mismatches: list[str]


class Run:
    """One script in play. Iterating plays its steps, and raises `Invalid` at a bad one."""

    def __init__(self, script: Script, *, reports: bool = False) -> None:
        self.script, self.game, self.reports = script, script.game, reports
        try:
            self.state, self.opening = self.game.start(script.lineup, script.house, ScriptDice(script.dice))
        except Refused as refusal:
            raise Invalid(refusal.reason, "fighters") from None
        self.vocabulary = self.game.vocabulary(self.state)

    def __iter__(self) -> Iterator[Played]:
        for index, data in enumerate(self.script.steps):
            with place("steps", index):
                played = self.play(self.read(data))
            yield played

    def read(self, data: object) -> Step:
        try:
            return read_step(data, self.game, self.vocabulary)
        except Invalid:
            # Names come into being as a fight goes on, and listing them is too slow to do for every step.
            self.vocabulary = self.game.vocabulary(self.state)
            return read_step(data, self.game, self.vocabulary)

    def play(self, step: Step) -> Played:
        dice, events, refused = ScriptDice(step.dice), [], None
        try:
            while unwritten := self.game.implied(self.state, step.command):
                events += self.game.apply(self.state, unwritten, dice)
            events += self.game.apply(self.state, step.command, dice)
        except Refused as refusal:
            refused = refusal.reason
        if step.command.move == JOIN:
            self.vocabulary = self.game.vocabulary(self.state)
        report = self.report(refused) if self.reports or step.expect else None
        mismatches = []
        if step.refused != (refused is not None):
            mismatches.append(
                f"refused: {refused}" if refused else "expected a refusal, but the step was allowed"
            )
        if report and step.expect:
            with place("expect"):
                mismatches += compare(step.expect, report, [*map(str, self.vocabulary["by"] or ())])
        return Played(events, refused, report, mismatches)

    def report(self, refused: str | None) -> dict[str, Any]:
        prompt, outcome = self.game.prompt(self.state, explain=False), self.game.outcome(self.state)
        return {
            "refused": refused,
            "turn": prompt and (GM_WORD if prompt.by == GM else prompt.by),
            "result": outcome and (outcome.winner or "draw"),
            "fighters": self.game.report(self.state),
        }
