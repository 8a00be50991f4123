"""Copies of a build: drafts to try things on, and NPCs from a template."""

from django.db import transaction

from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.roles import require_gm
from sheets import skills
from sheets.access import may_read
from sheets.entrants import with_build
from sheets.models import Account, Character
from sheets.models.character import LONGEST_NAME
from sheets.services import characters, custom_techniques, ledger, locks, ranks

MOST_NPCS_AT_ONCE = 16


@transaction.atomic
def duplicate(*, character: Character, by: User) -> Character:
    """A draft of the same build, for anyone who may read the sheet."""
    if not may_read(by, character):
        raise Forbidden("That sheet is private.")
    name = character.name.removesuffix(" (draft)")
    return _copy(character, by, _suffixed(name, " (draft)"), npc=False)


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
    return [
        _copy(template, by, name, npc=True, power_level=power_level, bot_level=bot_level) for name in names
    ]


def _suffixed(name: str, suffix: str) -> str:
    return name[: LONGEST_NAME - len(suffix)] + suffix


def _copy(
    source: Character, by: User, name: str, *, npc: bool, power_level: int | None = None, bot_level: str = ""
) -> Character:
    source = with_build(locks.lock(source))
    copy = characters.create(
        by=by,
        name=name,
        game=source.game,
        alignment=source.alignment,
        story=source.story,
        power_level=power_level or source.power_level,
        answers=source.answers,
        draft=not npc,
        npc=npc,
    )
    copy.race, copy.evolved, copy.portrait_id, copy.bot_level = (
        source.race,
        source.evolved,
        source.portrait_id,
        bot_level,
    )
    copy.save(update_fields=["race", "evolved", "portrait", "bot_level"])
    cause = ledger.Cause(f"Copied from {source}", by)
    if skills.has_skills(source):
        bought = skills.ranks(source)
        if not npc:
            more = max(source.skill_points, bought.total(), copy.skill_points) - copy.skill_points
            ledger.change(character=copy, account=Account.SKILL_POINTS, amount=more, cause=cause)
        ranks.rewrite(character=copy, ranks=bought, cause=cause)
        things = {gear: len(held) for gear, held in source.held().items()}
        ledger.grant_all(character=copy, things=things, cause=cause)
    custom_techniques.copy_all(source=source, target=copy, by=by)
    return copy
