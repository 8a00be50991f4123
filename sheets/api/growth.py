from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.rules.errors import no_such
from dragonworld.world.api.shapes import Person
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location
from dragonworld.world.rest import (
    Big,
    Body,
    GmRequest,
    Page,
    Paging,
    Positive,
    Section,
    Whole,
    given,
    page_of,
    shown,
)
from dragonworld.world.roles import PlayerRequest
from sheets import access, models
from sheets.api.belongings import Count, Holdings
from sheets.api.characters import Noted, Rank, Skill, Words, with_answers
from sheets.lookups import playable, readable
from sheets.models import Account, Life, Wound
from sheets.models.character import LONGEST_NAME
from sheets.services import corrections, growth
from techniques.api.requests import Asked, Note, asked
from techniques.models import Submission

api = Section("Growth", "What players ask GMs for, a GM's edits, and the ledger of every change.")
Quarter = Annotated[int, Meta(ge=0, le=10**6, description="Counted as `/api/world/` counts them.")]
SkillName = Annotated[str, Meta(max_length=LONGEST_NAME)]
Ranks = Annotated[dict[str, Rank], Meta(description="By skill.")]


class Wish(Noted, tag_field="kind"):
    pass


class ForGear(Wish, tag="gear"):
    gear: models.Gear


class ForPoints(Wish, tag="points"):
    points: Annotated[int, Meta(ge=1, le=growth.MOST_POINTS_AT_ONCE)]


class ForRespec(Wish, tag="respec"):
    new: Ranks


class ForEvolution(Wish, tag="evolve"):
    skill: Skill
    name: SkillName


class ForPower(Wish, tag="power"):
    power_level: Positive


class ForAnything(Wish, tag="other"):
    wish: Annotated[str, Meta(pattern=r"\S", max_length=200)]


WISHES: dict[type[Wish], Callable[..., Submission]] = {
    ForGear: growth.ask_for_gear,
    ForPoints: growth.ask_for_points,
    ForRespec: growth.ask_for_respec,
    ForEvolution: growth.ask_to_evolve,
    ForPower: growth.ask_for_power,
    ForAnything: growth.ask_for_anything,
}


class Grant(Body):
    gear: models.Gear
    count: Count = 1


class Correction(Words):
    reason: Note
    approved: bool | UnsetType = UNSET
    remove_portrait: bool | UnsetType = UNSET
    zeni: Whole | UnsetType = UNSET
    exp: Whole | UnsetType = UNSET
    bonus_exp: Whole | UnsetType = UNSET
    dragon_balls: Whole | UnsetType = UNSET
    hp_lost: Whole | UnsetType = UNSET
    ki_lost: Whole | UnsetType = UNSET
    ranks: Ranks | UnsetType = UNSET
    evolved: dict[str, SkillName] | UnsetType = UNSET
    add: Grant | UnsetType = UNSET
    remove: Holdings | UnsetType = UNSET
    mend: Holdings | UnsetType = UNSET
    wounds: dict[Wound.Limb, Literal["", "crippled", "severed"]] | UnsetType = UNSET
    life: Life | UnsetType = UNSET
    location: Location | UnsetType | None = UNSET
    recovering_through: Quarter | UnsetType | None = UNSET
    protected_through: Quarter | UnsetType | None = UNSET
    suppressed_to: Whole | UnsetType | None = UNSET
    activity_ends: Quarter | UnsetType = UNSET
    return_trips: bool | UnsetType = UNSET
    awakened: bool | UnsetType = UNSET
    was_successor: bool | UnsetType = UNSET
    materialized: models.Gear | UnsetType | None = UNSET
    techniques_forgotten: Annotated[int, Meta(ge=0, le=1000)] | UnsetType = UNSET


class LedgerEntry(Struct):
    id: int
    at: datetime
    account: Account
    amount: Big
    gear_id: int | None
    reason: str
    by: Person | None
    fight_id: int | None
    text: str = ""


class LedgerFilter(Paging):
    account: Account | UnsetType = UNSET


def _entry(row: models.LedgerEntry) -> LedgerEntry:
    entry = shown(LedgerEntry, row)
    entry.text = str(row)
    return entry


@api.post("characters/<int:character_id>/requests/")
def ask_a_gm(
    request: PlayerRequest,
    character_id: int,
    body: ForGear | ForPoints | ForRespec | ForEvolution | ForPower | ForAnything,
) -> Asked:
    """Ask for what the book puts no price on."""
    return asked(
        WISHES[type(body)](character=playable(request, character_id), by=request.user, **given(body))
    )


@api.post("characters/<int:character_id>/corrections/")
def correct_character(request: GmRequest, character_id: int, body: Correction) -> list[LedgerEntry]:
    """Change any values of any sheet, with a reason."""
    character = readable(request, character_id)
    changes = with_answers(character.game, given(body, but=["reason"]))
    for skill in sorted(changes.get("evolved", {}).keys() - SKILLS):
        raise Denied(f"There is {no_such('skill', skill, SKILLS)}", "evolved")
    if body.add is not UNSET:
        changes["add"] = (body.add.gear, body.add.count)
    made = corrections.correct(character=character, by=request.user, reason=body.reason, changes=changes)
    return [_entry(row) for row in made]


@api.get("characters/<int:character_id>/ledger/")
def list_ledger(request: PlayerRequest, character_id: int, query: LedgerFilter) -> Page[LedgerEntry]:
    """Every change to the sheet, newest first. For its player and the GMs alone."""
    access.require_ledger(request.user, character := readable(request, character_id))
    found = character.ledger.filter(**given(query, but=Paging.__struct_fields__))
    return page_of(request, query, found.select_related("gear", "by").order_by("-pk"), _entry)
