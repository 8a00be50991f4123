"""Characters as the API shows them."""

from typing import Annotated, Any

from django.http import HttpRequest
from msgspec import Meta, Struct

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import games
from dragonworld.world.api.shapes import Person, Stat
from dragonworld.world.models import World
from dragonworld.world.rest import Big, Body, by_id, shown
from dragonworld.world.services import worlds
from sheets import access, models, senses, skills
from sheets.entrants import load_builds, sheet_of
from sheets.models import Alignment, Character, GearKind, Life
from sheets.repertoire import Row, rows
from techniques.api.drafts import CustomTechnique

by_id(Character, access.in_the_world)
by_id(models.Gear, models.Gear.objects.all)


class Consent(Body):
    agree: bool


class Name(Struct):
    """All that anyone may know of a character whose sheet is private."""

    id: int
    name: str
    game: str
    owner: Person | None
    is_npc: bool


class Profile(Name):
    race: str
    alignment: Alignment
    life: Life
    power_level: Annotated[Big, Meta(description="0 in the games whose numbers are typed in.")]
    portrait_url: str
    is_draft: bool
    is_template: bool
    approved: bool
    shared: bool
    bot_level: str
    fight_id: Annotated[int | None, Meta(description="The real fight that locks this sheet.")]


class Gear(Struct):
    id: int
    name: str
    kind: GearKind
    description: str
    effects: dict[str, Any]
    price: int | None
    is_open: bool


class Holding(Struct):
    id: int
    gear: Gear
    needs_repair: bool
    stowed: bool


class Wound(Struct):
    limb: models.Wound.Limb
    kind: models.Wound.Kind


class Purse(Struct):
    skill_points: int
    zeni: Big
    exp: Big
    bonus_exp: Big
    dragon_balls: int
    hp_lost: int
    ki_lost: int


class Build(Struct):
    """What only Dragon World's sheets have."""

    base_power_level: Big
    current_power_level: Big
    ranks: Annotated[dict[str, int], Meta(description="By skill, from 0 (none) and 1 (F) to 8 (Z).")]
    evolved: dict[str, str]
    perks: tuple[str, ...]
    purse: Purse
    holdings: list[Holding]
    wounds: list[Wound]


class Slot(Struct):
    id: int
    position: int
    name: str
    learned: bool
    slug: Annotated[str, Meta(description="Of a premade technique.")]
    custom: Annotated[CustomTechnique | None, Meta(description="As they would fight with it.")]
    request_id: Annotated[int | None, Meta(description="Of a custom technique's unapproved version.")]


class Sheet(Struct):
    profile: Profile
    story: str
    answers: Annotated[dict[str, Any], Meta(description="To the game's `sheet_asks`.")]
    stats: list[Stat]
    fault: Annotated[str, Meta(description="Why it could not enter a fight, if it could not.")]
    build: Build | None
    capacity: Annotated[int | None, Meta(description="How many slots there are, if there is a limit.")]
    slots: list[Slot]


def sheet_view(request: HttpRequest, character: Character) -> Sheet:
    """For someone who may read it."""
    load_builds([character])
    world = worlds.current()
    try:
        stats, fault = _stats(character, world), ""
    except Invalid as error:
        stats, fault = [], error.reason
    return Sheet(
        profile=shown(Profile, character),
        story=character.story,
        answers=character.answers,
        stats=stats,
        fault=fault,
        build=_build(character) if skills.has_skills(character) else None,
        capacity=skills.capacity(character, world),
        slots=[_slot(row) for row in rows(character, private=access.may_edit(request.user, character))],
    )


def _stats(character: Character, world: World) -> list[Stat]:
    if skills.has_skills(character):
        return shown(list[Stat], skills.stats(character, world))
    house = worlds.house_rules(world, character.game)
    return shown(list[Stat], games()[character.game].describe_sheet(sheet_of(character), house))


def _build(character: Character) -> Build:
    ranks, (base, current) = skills.ranks(character), senses.power_of(character)
    return Build(
        base_power_level=base,
        current_power_level=current,
        ranks={skill: ranks[skill] for skill in SKILLS},
        evolved=character.evolved,
        perks=skills.skills_of(character).perks,
        purse=shown(Purse, character),
        holdings=shown(list[Holding], list(character.holdings.all())),
        wounds=shown(list[Wound], list(character.wounds.all())),
    )


def _slot(row: Row) -> Slot:
    slot, custom = row.slot, shown(CustomTechnique, row.text) if row.text else None
    return Slot(
        slot.pk,
        slot.position,
        row.name,
        slot.learned,
        slot.slug,
        custom,
        row.pending.pk if row.pending else None,
    )
