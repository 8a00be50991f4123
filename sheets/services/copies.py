"""Copies of a build: drafts to try things on, and NPCs from a template."""

from collections.abc import Sequence

from django.db import transaction

from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.roles import require_gm
from sheets import skills
from sheets.access import may_read
from sheets.loading import load
from sheets.models import Character
from sheets.models.character import LONGEST_NAME
from sheets.services import characters, custom_techniques, ledger, locks, ranks
from sheets.services.filling import Filling

MOST_NPCS_AT_ONCE = 16
COPIED = ("game", "race", "alignment", "story", "answers", "evolved", "portrait_id")


@transaction.atomic
def duplicate(*, character: Character, by: User) -> Character:
    """A draft of the same build, for anyone who may read the sheet."""
    if not may_read(by, character):
        raise Forbidden("That sheet is private.")
    draft = Character(name=_suffixed(character.name.removesuffix(" (draft)"), " (draft)"), is_draft=True)
    _copy(character, [draft], by)
    return draft


@transaction.atomic
def make_npcs(
    *,
    template: Character,
    by: User,
    name: str,
    count: int = 1,
    power_level: int | None = None,
    bot_level: str = "",
) -> list[Character]:
    """Several are numbered: Saibaman 1, Saibaman 2."""
    require_gm(by)
    if not 1 <= count <= MOST_NPCS_AT_ONCE:
        raise Denied(f"Make 1 to {MOST_NPCS_AT_ONCE} at a time.", "count")
    characters.require_bot_level(template, bot_level)
    names = [_suffixed(name, f" {number}") for number in range(1, count + 1)] if count > 1 else [name]
    made = [Character(name=name, is_npc=True, bot_level=bot_level) for name in names]
    _copy(template, made, by, power_level)
    return made


def _suffixed(name: str, suffix: str) -> str:
    return name[: LONGEST_NAME - len(suffix)] + suffix


def _copy(source: Character, copies: Sequence[Character], by: User, power_level: int | None = None) -> None:
    source = locks.lock(source)
    load([source], "slots", "rank_purchases", "holdings")
    bought, things = skills.ranks(source), source.held()
    for copy in copies:
        for name in COPIED:
            setattr(copy, name, getattr(source, name))
    with Filling(ledger.Cause(f"Copied from {source}", by)) as filling:
        points = max(source.skill_points, bought.total())
        characters.enrol(filling, copies, power_level=power_level or source.power_level, skill_points=points)
        for copy in copies:
            if bought:
                ranks.rewrite(filling, copy, bought)
            for gear, held in things.items():
                filling.grant(copy, gear, len(held))
            custom_techniques.copy_all(filling, source=source, target=copy)
