from io import BytesIO
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from msgspec import UNSET, Meta, Struct, UnsetType

from dragonworld.rules.dragon_world.sheet import RANKS, SKILLS
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.errors import Denied
from dragonworld.world.rest import (
    Answers,
    Body,
    GmRequest,
    Id,
    Page,
    Positive,
    Search,
    Section,
    account_of,
    answers_to,
    given,
    page_of,
    shown,
)
from dragonworld.world.roles import PlayerRequest
from dragonworld.world.services import worlds
from sheets import access
from sheets.api.shapes import Name, Profile, Sheet, sheet_view
from sheets.forms.characters import ProfileForm
from sheets.lookups import playable, readable
from sheets.models import Alignment, Character, Life
from sheets.models.character import LONGEST_NAME
from sheets.services import characters, copies, editing, portraits, ranks, sheet_files
from sheets.skills import has_skills
from techniques.api.requests import Asked, Note, asked

api = Section(
    "Characters",
    "Sheets in all five games. A sheet is for its player and the GMs unless it is shared, "
    "and a private one is answered with 404.",
)
Skill = Annotated[str, Meta(extra_json_schema={"enum": list(SKILLS)})]
Rank = Annotated[int, Meta(ge=0, lt=len(RANKS), description="From 0 (none) and 1 (F) to 8 (Z).")]


class NameFilter(Search):
    game: str | UnsetType = UNSET
    owner_id: Id | UnsetType = UNSET
    is_npc: bool | UnsetType = UNSET


class CharacterFilter(NameFilter):
    mine: bool = False
    life: Life | UnsetType = UNSET
    approved: bool | UnsetType = UNSET
    is_draft: bool | UnsetType = UNSET


class NewCharacter(Body):
    name: str
    game: str = DEFAULT_GAME
    race: str | UnsetType = UNSET
    alignment: Alignment | UnsetType = UNSET
    story: str = ""
    power_level: Positive | UnsetType = UNSET
    answers: Answers | UnsetType = UNSET
    draft: bool = False
    npc: bool = False


class Words(Body, kw_only=True):
    name: str | UnsetType = UNSET
    race: str | UnsetType = UNSET
    alignment: Alignment | UnsetType = UNSET
    story: str | UnsetType = UNSET
    answers: Answers | UnsetType = UNSET
    power_level: Positive | UnsetType = UNSET
    skill_points: Id | UnsetType = UNSET


class Edit(Words):
    is_template: bool | UnsetType = UNSET
    bot_level: str | UnsetType = UNSET
    note: Note = ""


class Sharing(Body):
    shared: bool


class RankChange(Body):
    rank: Rank


class Noted(Body, kw_only=True):
    note: Note = ""


class Picture(Body):
    portrait: bytes


class NewNpcs(Body):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    count: int = 1
    power_level: Positive | UnsetType = UNSET
    bot_level: str = ""


class SheetImport(Body):
    file: Annotated[dict[str, Any], Meta(description="What a sheet's export gave.")]
    role: Literal["character", "draft", "npc"] = "character"


class Imported(Struct):
    sheet: Sheet
    left_out: list[str]


def with_answers(game: str, values: dict[str, Any]) -> dict[str, Any]:
    if isinstance(values.get("answers"), dict) and game in games():
        values["answers"] = answers_to(games()[game].sheet_asks, values["answers"])
    return values


def _require_asked(character: Character, values: dict[str, Any]) -> None:
    """The services pass over what such a sheet does not have, which a client should hear of."""
    asked = ProfileForm(character=character, world=worlds.current()).fields
    for name in sorted(values.keys() - {*asked, "game", "draft", "npc"}):
        if name != "answers" or has_skills(character):
            raise Denied("That cannot be set on this sheet.", name)


@api.get("characters/")
def list_characters(request: HttpRequest, query: CharacterFilter) -> Page[Profile]:
    """The sheets that you may read, by name."""
    found = access.readable(request.user).filter(**given(query, but=[*Search.__struct_fields__, "mine"]))
    if query.mine:
        found = found.filter(owner=account_of(request))
    found = found.filter(name__icontains=query.q).select_related("owner").defer("story", "answers", "evolved")
    return page_of(request, query, found.order_by("name", "pk"), Profile)


@api.get("characters/names/")
def list_names(request: PlayerRequest, query: NameFilter) -> Page[Name]:
    """Everyone who can be challenged or given something, whether or not their sheet is shared."""
    found = access.in_the_world().filter(
        name__icontains=query.q, **given(query, but=Search.__struct_fields__)
    )
    found = found.select_related("owner").only("name", "game", "is_npc", "owner__username")
    return page_of(request, query, found.order_by("name", "pk"), Name)


@api.post("characters/", creates=True)
def create_character(request: PlayerRequest, body: NewCharacter) -> Sheet:
    """Make a character, a draft or, for a GM, an NPC.

    Dragon World's have a `race`, an `alignment` and a `power_level`. The other games' have `answers`.
    """
    values = with_answers(body.game, given(body))
    if body.game in games():
        _require_asked(Character(game=body.game), values)
    characters.count_creation(request.user)
    return sheet_view(request, characters.create(by=request.user, **values))


@api.get("characters/<int:character_id>/")
def get_character(request: HttpRequest, character_id: int) -> Sheet:
    """A sheet."""
    return sheet_view(request, readable(request, character_id))


@api.patch("characters/<int:character_id>/")
def edit_character(request: PlayerRequest, character_id: int, body: Edit) -> Asked:
    """Change your sheet.

    Once it is approved, a change of race, alignment or answers goes to a GM.
    """
    character = playable(request, character_id)
    _require_asked(character, changes := with_answers(character.game, given(body, but=["note"])))
    return asked(editing.edit(character=character, by=request.user, changes=changes, note=body.note))


@api.delete("characters/<int:character_id>/")
def delete_character(request: PlayerRequest, character_id: int) -> None:
    """Delete a character who has had no part in the world."""
    characters.delete(character=readable(request, character_id), by=request.user)


@api.put("characters/<int:character_id>/ranks/<slug:skill>/")
def set_rank(request: PlayerRequest, character_id: int, skill: str, body: RankChange) -> None:
    """Buy or sell back ranks of a skill, such as `ki_control`."""
    ranks.set_rank(character=readable(request, character_id), by=request.user, skill=skill, rank=body.rank)


@api.put("characters/<int:character_id>/sharing/")
def share_character(request: PlayerRequest, character_id: int, body: Sharing) -> None:
    """Let anyone read the sheet, or make it private again."""
    characters.share(character=readable(request, character_id), by=request.user, shared=body.shared)


@api.post("characters/<int:character_id>/approval/")
def ask_for_approval(request: PlayerRequest, character_id: int, body: Noted) -> Asked:
    """Ask a GM to approve the character for real fights."""
    character = readable(request, character_id)
    return asked(editing.ask_for_approval(character=character, by=request.user, note=body.note))


@api.put("characters/<int:character_id>/portrait/", largest_body=portraits.MOST_BYTES * 3 // 2)
def set_portrait(request: PlayerRequest, character_id: int, body: Picture) -> Profile:
    """Upload a portrait, in Base64."""
    character = playable(request, character_id)
    portraits.count_upload(request.user)
    portraits.set_portrait(character=character, by=request.user, upload=BytesIO(body.portrait))
    return shown(Profile, character)


@api.delete("characters/<int:character_id>/portrait/")
def remove_portrait(request: PlayerRequest, character_id: int) -> None:
    """Remove the portrait."""
    portraits.set_portrait(character=readable(request, character_id), by=request.user, upload=None)


@api.post("characters/<int:character_id>/duplicate/", creates=True)
def duplicate_character(request: PlayerRequest, character_id: int) -> Sheet:
    """Make a draft of the same build."""
    character = readable(request, character_id)
    characters.count_creation(request.user)
    return sheet_view(request, copies.duplicate(character=character, by=request.user))


@api.post("characters/<int:character_id>/start/", creates=True)
def start_from_draft(request: PlayerRequest, character_id: int) -> Imported:
    """Start a character from a draft, keeping what a new character may have."""
    draft = playable(request, character_id)
    characters.count_creation(request.user)
    character, left_out = sheet_files.start_from_draft(draft=draft, by=request.user)
    return Imported(sheet_view(request, character), left_out)


@api.post("characters/<int:character_id>/npcs/", creates=True)
def make_npcs(request: GmRequest, character_id: int, body: NewNpcs) -> list[Profile]:
    """Make NPCs of this build."""
    return shown(
        list[Profile],
        copies.make_npcs(template=readable(request, character_id), by=request.user, **given(body)),
    )


@api.get("characters/<int:character_id>/export/")
def export_character(request: HttpRequest, character_id: int) -> dict[str, Any]:
    """The sheet as a file that can be imported."""
    return sheet_files.export(readable(request, character_id), request.user)


@api.post("characters/import/", creates=True)
def import_character(request: PlayerRequest, body: SheetImport) -> Imported:
    """Make a character from an exported sheet."""
    portraits.count_upload(request.user)
    character, left_out = sheet_files.import_sheet(
        data=with_answers(str(body.file.get("game")), body.file),
        by=request.user,
        draft=body.role == "draft",
        npc=body.role == "npc",
    )
    return Imported(sheet_view(request, character), left_out)
