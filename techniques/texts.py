"""A custom technique as written: checked, tidied and free of any row."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from dragonworld.rules.asks import read_answers
from dragonworld.rules.board import Stat
from dragonworld.rules.dragon_world.custom import read_custom
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.errors import Denied
from techniques.models import Submission, Technique
from techniques.models.technique import LONGEST_DESCRIPTION, LONGEST_NAME

UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x1f\x7f\u200b\ufeff\ud800-\udfff]")


class Text(Struct, frozen=True):
    game: str
    name: str
    description: str
    build: dict[str, Any]

    @classmethod
    def written(cls, technique: Technique) -> Text:
        return cls(technique.game, technique.name, technique.description, technique.build)

    @classmethod
    def frozen_in(cls, submission: Submission) -> Text:
        return msgspec.convert(submission.data, cls)

    @property
    def fields(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self)

    @property
    def stats(self) -> list[Stat]:
        return games()[self.game].describe_technique(self.build)

    @property
    def summary(self) -> str:
        """Its numbers on one line."""
        if self.game != DEFAULT_GAME:
            return " · ".join(f"{stat.label}: {stat.value}" for stat in self.stats)
        custom = read_custom(self.build)
        core, targeting, *_ = custom.parts
        parts = (f"{core.name}, {targeting.name}", custom.damage_text, custom.effects_text, custom.cost_text)
        return " · ".join(part for part in parts if part != "None")

    def in_slot(self, position: int) -> dict[str, Any]:
        """As a fighter's sheet lists it."""
        return {**self.build, "id": f"custom-{position}", "name": self.name}


def text_of(game: str, name: str, description: str, build: Mapping[str, object]) -> Text:
    """A legal technique, or `Denied` with the field at fault."""
    if game not in games() or not games()[game].technique_asks:
        raise Denied("That game has no custom techniques.", "game")
    name = " ".join(_tidy(name).split())
    description = _tidy(description)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Denied(f"Give it a name of at most {LONGEST_NAME} characters.", "name")
    if len(description) > LONGEST_DESCRIPTION:
        raise Denied(f"Keep the description to {LONGEST_DESCRIPTION:,} characters.", "description")
    try:
        answers = read_answers(games()[game].technique_asks, build)
        games()[game].describe_technique(answers)
    except Invalid as error:
        raise Denied(error.reason, str(error.path[0]) if error.path else None) from None
    # As it will come back from the database, with lists for tuples, so that the two compare equal.
    return Text(
        game, name, description, {k: list(v) if isinstance(v, tuple) else v for k, v in answers.items()}
    )


def _tidy(text: str) -> str:
    lines = unicodedata.normalize("NFC", UNSEEN.sub("", text)).splitlines()
    return "\n".join(line.rstrip() for line in lines).strip()
