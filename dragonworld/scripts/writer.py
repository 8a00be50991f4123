"""Writes a recorded fight as a script that replays to the same result."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import yaml

from dragonworld.rules.dice import Roll
from dragonworld.rules.moves import GM, Command, Entrant
from dragonworld.rules.ruleset import Ruleset, Values
from dragonworld.scripts.document import Loader
from dragonworld.scripts.reader import FORMAT, GM_WORD, Faces


class Dumper(yaml.CSafeDumper):
    """Quotes the text that our reader would take for something else."""

    yaml_implicit_resolvers = {
        first: resolvers + Loader.yaml_implicit_resolvers.get(first, [])
        for first, resolvers in yaml.CSafeDumper.yaml_implicit_resolvers.items()
    }

    def ignore_aliases(self, data: object) -> bool:
        return True


def one_line(value: object) -> str:
    plain = msgspec.to_builtins(value)
    text = yaml.dump(
        [plain], Dumper=Dumper, default_flow_style=True, sort_keys=False, allow_unicode=True, width=-1
    )
    return text.strip()[1:-1]


def faces_of(rolls: Iterable[Roll]) -> Faces:
    faces: dict[str, list[int]] = {}
    for roll in rolls:
        faces.setdefault(roll.purpose, []).extend(roll.faces)
    return dict(faces)


def fighter_of(entrant: Entrant) -> dict[str, Any]:
    return {"id": entrant.id, "name": entrant.name, "side": entrant.side, **entrant.sheet}


def write_script(
    *,
    name: str,
    game: Ruleset[Any],
    lineup: Sequence[Entrant],
    house: Values,
    opening: Iterable[Roll],
    commands: Iterable[tuple[Command, Iterable[Roll]]],
    state: object,
) -> str:
    """`opening` is what was rolled at the start, and `state` is the fight's state after the last command."""
    usable = game.vocabulary(state).get("use") or ()
    steps = []
    for command, rolls in commands:
        by = GM_WORD if command.by == GM else command.by
        step: dict[str, Any] = {
            "by": by,
            "use" if command.move in usable else "do": command.move,
            **command.answers,
        }
        if command.entrant:
            step["fighter"] = fighter_of(command.entrant)
        if faces := faces_of(rolls):
            step["dice"] = faces
        steps.append(step)
    outcome = game.outcome(state)
    if outcome and steps:
        steps[-1]["expect"] = {"result": outcome.winner or "draw"}
    head = {"format": FORMAT, "name": name, "game": game.key, "house": dict(house), "dice": faces_of(opening)}
    return "\n".join(
        [
            *(f"{key}: {one_line(value)}" for key, value in head.items() if value),
            "fighters:",
            *(f"  - {one_line(fighter_of(entrant))}" for entrant in lineup),
            "steps:",
            *(f"  - {one_line(step)}" for step in steps),
            "",
        ]
    )
