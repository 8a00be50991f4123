"""Dragon World as the site knows it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from dragonworld.rules.board import Board, Event, Figure, Stat, Tip, Viewer
from dragonworld.rules.dice import Dice
from dragonworld.rules.dragon_world import (
    aftermath,
    bot,
    custom,
    desk,
    gate,
    lesson,
    odds,
    prompts,
    roster,
    script,
    view,
)
from dragonworld.rules.dragon_world.house import HOUSE_ASKS
from dragonworld.rules.dragon_world.scene import PURPOSES, Scene
from dragonworld.rules.dragon_world.sheet import describe_skills, read_sheet
from dragonworld.rules.dragon_world.state import Fight
from dragonworld.rules.dragon_world.turn import carry_on, finish
from dragonworld.rules.errors import Refused
from dragonworld.rules.moves import CALL, CONCEDE, GM, JOIN, TIMEOUT, Command, Entrant, Option, Prompt
from dragonworld.rules.ruleset import UNEDITED, Outcome, Ruleset, Values


class DragonWorld(Ruleset[Fight]):
    key = "dragon-world"
    name = "Dragon World"
    credit = "Dragon World is the work of its community's Game Masters."
    state_type = Fight
    house_asks = HOUSE_ASKS
    technique_asks = custom.TECHNIQUE_ASKS
    purposes = PURPOSES
    lesson_sheets = lesson.SHEETS

    def describe_sheet(self, sheet: Values, house: Values = UNEDITED) -> list[Stat]:
        return describe_skills(read_sheet(sheet).skills)

    def describe_technique(self, build: Values) -> list[Stat]:
        return custom.describe_technique(build)

    def start(self, lineup: Sequence[Entrant], house: Values, dice: Dice) -> tuple[Fight, list[Event]]:
        scene = roster.open_fight(lineup, house, dice)
        return scene.fight, scene.events

    def prompt(self, state: Fight, *, explain: bool = True) -> Prompt | None:
        return prompts.prompt(state, state.turn, explain) if state.turn else None

    def overrides(self, state: Fight) -> list[Option]:
        return desk.overrides(state)

    def apply(self, state: Fight, command: Command, dice: Dice) -> list[Event]:
        if state.turn is None:
            raise Refused("The fight is over.", "R155")
        if command.by == GM:
            referee(scene := Scene(state, dice), command)
        elif command.move == CONCEDE:
            roster.give_up(scene := Scene(state, dice), command.by, "concedes")
        else:
            scene = gate.play(state, state.turn, command, dice)
        carry_on(scene)
        return scene.events

    def view(self, state: Fight, viewer: Viewer) -> Board:
        return view.board(state, viewer)

    def outcome(self, state: Fight) -> Outcome | None:
        return aftermath.outcome(state)

    def aftermath(self, state: Fight, killed: Collection[str]) -> dict[str, dict[str, Any]]:
        return aftermath.aftermath(state, killed)

    def odds(self, state: Fight, prompt: Prompt) -> Mapping[str, tuple[Figure, ...]]:
        return odds.figures(state, prompt)

    def think(self, state: Fight, prompt: Prompt, level: str) -> Command:
        return bot.choose(state, prompt, level)

    def coach(self, state: Fight, prompt: Prompt) -> Tip:
        return lesson.coach(state, prompt.by)

    def vocabulary(self, state: Fight) -> script.Vocabulary:
        return script.vocabulary(state)

    def implied(self, state: Fight, command: Command) -> Command | None:
        return script.implied(state, command)

    def report(self, state: Fight) -> dict[str, dict[str, Any]]:
        return script.report(state)


def referee(scene: Scene, command: Command) -> None:
    if command.move == JOIN:
        roster.join(scene, command.entrant)
    elif command.move == TIMEOUT:
        at = gate.words(command.answers.get("at", ()))
        roster.give_up(scene, at[0] if len(at) == 1 else None, "runs out of time, and is knocked out")
    elif command.move == CALL:
        winner = str(command.answers.get("winner", ""))
        if winner and all(character.side != winner for character in scene.fight.characters):
            raise Refused("No such side is in this fight.")
        scene.say("gm", "The GM calls the fight.")
        finish(scene, winner or None)
    else:
        desk.overrule(scene, command)
