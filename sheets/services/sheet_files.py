"""A sheet as a JSON file. Reading one goes through the same services as building by hand, so a file can
grant nothing that its reader could not take."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Annotated, Any

import msgspec
from django.db import transaction
from django.utils.text import slugify
from msgspec import Meta, Struct

from dragonworld.rules.dragon_world.sheet import RANKS, SKILLS
from dragonworld.rules.errors import no_such
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.numbers import read_whole
from dragonworld.world.roles import Anyone
from sheets import skills
from sheets.access import may_edit
from sheets.entrants import with_build
from sheets.loading import load
from sheets.models import Account, Alignment, Character, Gear, GearKind
from sheets.models.character import LONGEST_NAME
from sheets.services import (
    belongings,
    characters,
    custom_techniques,
    growth,
    ledger,
    locks,
    portraits,
    ranks,
    slots,
)
from sheets.services.filling import Filling
from techniques.lessons import depth
from techniques.texts import text_of

FORMAT, VERSION = "dragonworld-sheet", 1
MOST_BYTES = 2**20
EARNED = (Account.ZENI, Account.EXP, Account.BONUS_EXP, Account.DRAGON_BALLS)

Name = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=r"^[^\x00]*$")]


class Custom(Struct, forbid_unknown_fields=True):
    name: str
    build: dict[str, Any]
    description: str = ""


class Thing(Struct, forbid_unknown_fields=True):
    name: Name
    count: Annotated[int, Meta(ge=1, le=ledger.MOST_HOLDINGS)] = 1


class SheetFile(Struct, omit_defaults=True, forbid_unknown_fields=True):
    format: str
    version: int
    name: str
    game: str
    story: str = ""
    race: str = ""
    alignment: str = ""
    power_level: str | int = ""  # written as text, since other programs round large numbers
    skill_points: Annotated[int, Meta(ge=0, le=ledger.MOST[Account.SKILL_POINTS])] = 0
    skills: dict[str, str] = {}
    evolved: dict[str, Name] = {}
    answers: dict[str, Any] = {}
    techniques: Annotated[list[Name | Custom], Meta(max_length=slots.MOST_SLOTS)] = []
    belongings: Annotated[list[Thing], Meta(max_length=ledger.MOST_DIFFERENT)] = []
    earned: dict[str, str | int] = {}  # for the record, and never read back
    portrait: bytes = b""


def export(character: Character, by: Anyone) -> dict[str, Any]:
    """Whoever only reads a shared sheet gets what its page shows them."""
    sheet = _written(with_build(character), by)
    if character.portrait:
        sheet["portrait"] = b64encode(character.portrait.image).decode()
    return sheet


def _written(character: Character, by: Anyone) -> dict[str, Any]:
    sheet: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": character.game,
        "name": character.name,
    }
    if skills.has_skills(character):
        bought = skills.ranks(character)
        sheet |= {
            "race": character.race,
            "alignment": character.alignment,
            "power_level": str(character.power_level),
            "skill_points": character.skill_points,
            "skills": {skill: RANKS[bought[skill]] for skill in SKILLS},
            "evolved": character.evolved,
            "belongings": [
                {"name": gear.name, "count": len(held)}
                for gear, held in character.held().items()
                if gear.kind != GearKind.RACE
            ],
            "earned": {account.value: str(getattr(character, account)) for account in EARNED},
        }
    else:
        sheet["answers"] = character.answers
    return sheet | {
        "techniques": custom_techniques.export(character, private=may_edit(by, character)),
        "story": character.story,
    }


def read(upload: IO[bytes]) -> object:
    data = upload.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Denied(f"That file is over {MOST_BYTES // 2**20} MB, which is far more than any sheet.", "file")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise Denied(f"That file is not JSON: line {error.lineno}: {error.msg}.", "file") from None
    except UnicodeDecodeError:
        raise Denied("That file is not UTF-8 text. Choose a sheet that this site exported.", "file") from None
    except ValueError, RecursionError:
        raise Denied("That file has a number too long, or brackets too deep, for a sheet.", "file") from None


def _understood(data: object) -> SheetFile:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Denied(f'That is not an exported sheet: it lacks "format": "{FORMAT}".', "file")
    if str(data.get("version")).removesuffix(".0") != str(VERSION):
        raise Denied(f"This site reads version {VERSION} of the sheet format, and that is another.", "file")
    try:
        msgspec.json.encode(data)  # JSON can spell half a character, which no database stores.
        given = {key: value for key, value in data.items() if value is not None}
        return msgspec.convert(given, SheetFile, strict=False)  # so 20.0 and "20" are 20
    except UnicodeEncodeError, RecursionError:
        raise Denied("That file holds broken text.", "file") from None
    except msgspec.ValidationError as error:
        raise Denied(f"That sheet has a fault: {str(error)[:200].replace('$.', '')}.", "file") from None


@transaction.atomic
def import_sheet(
    *, data: object, by: User, draft: bool = False, npc: bool = False
) -> tuple[Character, list[str]]:
    """Make a new character. Also returns what was left out, and why."""
    return _make(_understood(data), Character(is_npc=npc, is_draft=draft and not npc), by)


@transaction.atomic
def start_from_draft(*, draft: Character, by: User) -> tuple[Character, list[str]]:
    """A draft may hold anything, so it becomes a character as an import does."""
    draft = locks.lock(draft)
    locks.require_player(draft, by)
    load([draft], "slots", "rank_purchases", "holdings")
    data = _written(draft, by) | {"name": draft.name.removesuffix(" (draft)") or draft.name}
    return _make(_understood(data), Character(portrait_id=draft.portrait_id), by)


def _make(sheet: SheetFile, character: Character, by: User) -> tuple[Character, list[str]]:
    try:
        power_level = read_whole(str(sheet.power_level)) if sheet.power_level != "" else None
    except ValueError as error:
        raise Denied(f"Power Level: {error}", "file") from None
    character.game, character.name, character.race = slugify(sheet.game), sheet.name, sheet.race
    character.alignment = sheet.alignment.strip().lower() or Alignment.NEUTRAL
    character.story, character.answers = sheet.story, sheet.answers
    wanted = _ranks_in(sheet) if skills.has_skills(character) else {}
    left_out: list[str] = []
    with Filling(ledger.Cause("Imported", by)) as filling:
        points = max(sheet.skill_points, sum(wanted.values()))
        characters.enrol(filling, [character], power_level=power_level, skill_points=points)
        characters.take_race(filling, character, asks=not character.is_unbound)
        if skills.has_skills(character):
            with _or_left_out("The ranks", left_out):
                ranks.rewrite(filling, character, wanted)
            _import_earnings(filling, character, sheet, left_out)
        _import_techniques(filling, character, sheet, by, left_out)
    if sheet.portrait:
        with _or_left_out("The portrait", left_out):
            portraits.replace(character=character, image=portraits.redraw(BytesIO(sheet.portrait)))
    return character, left_out


@contextmanager
def _or_left_out(what: str, left_out: list[str]) -> Iterator[None]:
    try:
        yield
    except Denied as denied:
        left_out.append(f"{what}: {denied.reason}")


def _by_skill(typed: dict[str, str]) -> dict[str, str]:
    """Under the skills' own keys, so that "Ki Control" reads as `ki_control`."""
    found = {slugify(name).replace("-", "_"): value for name, value in typed.items()}
    if unknown := found.keys() - SKILLS.keys():
        raise Denied(f"That sheet has a fault: {no_such('skill', min(unknown), SKILLS)}", "file")
    if len(found) < len(typed):
        raise Denied("That sheet has a fault: it names a skill twice.", "file")
    return found


def _ranks_in(sheet: SheetFile) -> dict[str, int]:
    typed, letters = _by_skill(sheet.skills), {letter.lower(): rank for rank, letter in enumerate(RANKS)}
    for letter in typed.values():
        if letter.strip().lower() not in letters:
            raise Denied(f"That sheet has a fault: {no_such('rank', letter, RANKS)}", "file")
    return {skill: letters[letter.strip().lower()] for skill, letter in typed.items()}


def _import_earnings(
    books: ledger.Books, character: Character, sheet: SheetFile, left_out: list[str]
) -> None:
    """Only drafts and NPCs get any."""
    evolved = {skill: name for skill, name in _by_skill(sheet.evolved).items() if name}
    if not character.is_unbound:
        earned = [*evolved.values(), *(thing.name for thing in sheet.belongings)]
        earned += ["extra Skill Points"] * (sheet.skill_points > character.skill_points)
        earned += [
            a.label for a in EARNED if str(sheet.earned.get(a, 0)) not in ("0", str(getattr(character, a)))
        ]
        if earned:
            left_out.append(f"{', '.join(earned)}: these are earned, bought or granted by a GM.")
        return
    for skill, name in evolved.items():
        growth.rename_skill(books, character, skill, name)
    stock = {_folded(gear.name): gear for gear in Gear.objects.all()} if sheet.belongings else {}
    for thing in sheet.belongings:
        with _or_left_out(thing.name, left_out):
            if not (gear := stock.get(_folded(thing.name))):
                raise Denied("This world has no such thing.")
            belongings.acquire(books, character, gear, thing.count)


def _folded(name: str) -> str:
    return characters.plain(name).lower()


def _import_techniques(
    filling: Filling, character: Character, sheet: SheetFile, by: User, left_out: list[str]
) -> None:
    """Prerequisites first, in whatever order the file lists them."""
    for entry in sorted(
        sheet.techniques, key=lambda entry: depth(slugify(entry) if isinstance(entry, str) else "")
    ):
        with _or_left_out(entry if isinstance(entry, str) else entry.name[:LONGEST_NAME], left_out):
            if isinstance(entry, str):
                slots.choose(filling, character, by=by, slug=slugify(entry) or entry)
            else:
                text = text_of(character.game, entry.name, entry.description, entry.build)
                custom_techniques.write(filling, character, by=by, text=text)
