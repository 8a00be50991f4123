"""Making, editing, sharing and deleting characters."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from dragonworld.rules.asks import read_answers
from dragonworld.rules.dragon_world.sheet import STARTING_SKILL_POINTS
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.server.queries import compiled
from dragonworld.server.rows import insert
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import Location, User, World
from dragonworld.world.roles import require_gm
from dragonworld.world.services import accounts, worlds
from dragonworld.world.services.audit import audit
from dragonworld.world.services.limits import limit
from sheets import access
from sheets.loading import activity_of, load_nothing, unload
from sheets.models import Account, Alignment, Character, Gear, GearKind, Life
from sheets.models.character import LONGEST_NAME, LONGEST_STORY
from sheets.services import belongings, custom_techniques, growth, ledger, locks, offers, portraits
from sheets.services.npcs import audit_npc
from sheets.skills import has_skills

MOST_CHARACTERS = 100  # for each account, drafts included
CHARACTERS_AN_HOUR = 200
STARTING = "Starting values"


def count_creation(user: User) -> None:
    limit(what="new characters", who=user.pk, most=CHARACTERS_AN_HOUR, seconds=3600)


@transaction.atomic
def create(
    *,
    by: User,
    name: str,
    game: str = DEFAULT_GAME,
    race: str = "",
    alignment: str = Alignment.NEUTRAL,
    story: str = "",
    power_level: int | None = None,
    answers: Mapping[str, object] = {},
    draft: bool = False,
    npc: bool = False,
) -> Character:
    """A player's character starts as the world says. Another Power Level, or a guarded race, is asked for."""
    character = Character(
        name=name, game=game, race=race, alignment=alignment, story=story, answers=answers, is_npc=npc
    )
    character.is_draft = draft and not npc
    with ledger.Books(ledger.Cause(STARTING, by)) as books:
        enrol(books, [character], power_level=power_level)
        take_race(books, character, asks=not character.is_unbound)
    return unload(character)


def enrol(
    books: ledger.Books, made: Sequence[Character], *, power_level: int | None = None, skill_points: int = 0
) -> None:
    """Save one new character, or several NPCs of one game. Only a draft gets more `skill_points`."""
    by, first = books.cause.by, made[0]
    assert by
    if first.game not in worlds.offered_games(books.world):
        raise Denied("This world does not play that game.", "game")
    if first.is_npc:
        require_gm(by)
    else:
        _require_room(by)
    starting = _starting_values(first, books.world, power_level, skill_points)
    location = worlds.location_for(Location.Role.START) if starting else None
    for character in made:
        tidy(character)
        character.owner, character.approved = None if first.is_npc else by, first.is_npc
        character.location, character.answers = location, {} if starting else checked_answers(character, {})
        books.note(character, "Created", "")
        for account, amount in starting.items():
            books.change(character, account, amount, STARTING)
    insert(made)
    for character in made:
        load_nothing(character)
    if len(made) == 1:
        audit_npc(first, by, "Made")
    else:
        audit(by=by, action=f"Made the NPCs {', '.join(map(str, made))}", url=reverse("npcs"))
    if starting and power_level not in (None, first.power_level):
        growth.ask_for_power(character=first, by=by, power_level=power_level)


def _starting_values(
    character: Character, world: World, power_level: int | None, skill_points: int
) -> dict[Account, int]:
    if not has_skills(character):
        return {}
    if power_level is not None and not 1 <= power_level <= ledger.MOST[Account.POWER_LEVEL]:
        raise Denied("A Power Level is at least 1, and has at most 80 digits.", "power_level")
    if character.is_unbound:
        points = max(skill_points, STARTING_SKILL_POINTS) * character.is_draft
        return {Account.POWER_LEVEL: power_level or world.starting_power, Account.SKILL_POINTS: points}
    return {
        Account.POWER_LEVEL: world.starting_power,
        Account.SKILL_POINTS: STARTING_SKILL_POINTS,
        Account.ZENI: world.starting_zeni,
    }


@compiled
def _owned_by(user_id: int) -> QuerySet[Character, int]:
    return access.existing().filter(owner=user_id).order_by().values_list("pk", flat=True)


def _require_room(owner: User) -> None:
    accounts.hold(owner)
    if len(_owned_by(owner.pk)) >= MOST_CHARACTERS:
        raise Denied(f"An account holds at most {MOST_CHARACTERS} characters and drafts. Delete one first.")


def plain(name: str) -> str:
    """One spelling, however a keyboard sends its accents and spaces, so that a search finds it."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def tidy(character: Character) -> None:
    """Put the typed text in its plain form, and check it."""
    character.name, character.race = plain(character.name), plain(character.race)
    character.story = character.story.replace("\r\n", "\n").strip()
    if not any(sign.isprintable() and not sign.isspace() for sign in character.name):
        raise Denied("Give the character a name.", "name")
    if character.alignment not in Alignment.values:
        raise Denied("Alignment is good, neutral or evil.", "alignment")
    for name, longest in (("name", LONGEST_NAME), ("race", LONGEST_NAME), ("story", LONGEST_STORY)):
        if len(text := getattr(character, name)) > longest or "\0" in text:
            raise Denied(f"The {name} is plain text of at most {longest:,} characters.", name)


def checked_answers(character: Character, answers: Mapping[str, object]) -> dict[str, Any]:
    """The typed-in numbers of another game's sheet, with these changed."""
    game = games()[character.game]
    try:
        read = read_answers(game.sheet_asks, {**character.answers, **answers})
        given = {name: list(v) if isinstance(v, tuple) else v for name, v in read.items() if v is not None}
        game.describe_sheet(given)
    except Invalid as error:
        raise Denied(error.reason, str(error.path[0]) if error.path else None) from None
    return given


def require_bot_level(character: Character, level: str) -> None:
    if level not in ("", *games()[character.game].bot_levels):
        raise Denied("The bot has no such level.", "bot_level")


def take_race(books: ledger.Books, character: Character, *, asks: bool) -> None:
    """Hold the GM's race of the character's race's name, if there is one. A player who `asks` needs leave
    for a race that is not open."""
    if not has_skills(character):
        return
    race = next(iter(_race_named(character.race)), None) if character.race else None
    if race and belongings.holds(character, race):
        return
    belongings.shed_race(books, character)
    if race and asks and not race.is_open:
        assert books.cause.by
        growth.ask_for_gear(character=character, by=books.cause.by, gear=race)
    elif race:
        belongings.acquire(books, character, race)


@compiled
def _race_named(name: str) -> QuerySet[Gear]:
    return Gear.objects.filter(kind=GearKind.RACE, name__iexact=name)


@transaction.atomic
def share(*, character: Character, by: User, shared: bool) -> None:
    character = locks.lock(character)
    if not access.may_play(by, character):
        raise Forbidden("Only its player can share a sheet.")
    character.shared = shared
    character.save(update_fields=["shared"])


def may_delete(character: Character) -> bool:
    """Someone who has had a part in the world leaves it by Retirement."""
    return character.is_unbound or not character.approved or not has_skills(character) or character.is_gone


@transaction.atomic
def delete(*, character: Character, by: User) -> None:
    character = locks.lock(character)
    if not access.may_play(by, character):
        raise Forbidden("Only its player can delete a character.")
    locks.require_free(character)
    if not may_delete(character):
        raise Denied(f"{character} is part of the world now, and leaves it by Retirement.")
    if character.is_npc:
        audit(by=by, action=f"Deleted the NPC {character}")
    erase(character=character)


def withdraw(books: ledger.Books, character: Character) -> None:
    """End what someone who leaves for good had under way."""
    if activity := activity_of(character):
        books.drop(activity)
    offers.forget(books, [character])


def erase(*, character: Character) -> None:
    """Empty a locked character of all that a person wrote or uploaded. Old fights keep their own copy."""
    custom_techniques.clear(character)
    with ledger.Books(ledger.Cause()) as books:
        withdraw(books, character)
    portraits.replace(character=character, image=None)
    character.life, character.name, character.shared = Life.DELETED, "Departed fighter", False
    character.race, character.story, character.evolved = "", "", {}
    character.save(update_fields=["life", "name", "shared", "race", "story", "evolved"])
    character.ledger.update(what="", reason="")
