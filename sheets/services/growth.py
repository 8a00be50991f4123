"""Growth that the book puts no price on: the player asks, and a GM decides and may name one."""

import zlib
from collections.abc import Callable, Mapping

from django.db import transaction

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.numbers import LARGEST, short
from sheets import skills
from sheets.loading import load
from sheets.models import Account, Character, Gear, GearKind
from sheets.services import asking, belongings, ledger, locks, ranks
from techniques.kinds import Kind, register
from techniques.models import Submission

MOST_POINTS_AT_ONCE = 20

Approve = Callable[[Submission], None]


def priced(key: str, label: str) -> Callable[[Approve], Kind]:
    return lambda approve: register(Kind(key, label, approve, asking.facts, asks=asking.PRICE))


def _asker(character: Character, by: User) -> Character:
    character = locks.playing(character=character, by=by)
    if character.is_unbound:
        raise Denied("Drafts and NPCs need nobody's leave. Edit the sheet.")
    if not skills.has_skills(character):
        raise Denied("In this game, edit the sheet to ask for a change.")
    return character


def _means(character: Character) -> tuple[str, str]:
    return "Could pay", f"{character.exp:,} EXP, {character.bonus_exp:,} Bonus EXP, {character.zeni:,} Zeni"


@priced("power-level", "Power Level")
def grant_power(submission: Submission) -> None:
    # The difference, so that whatever they have won since asking is kept.
    gain = int(submission.data["to"]) - int(submission.data["from"])
    with asking.granted(submission) as (books, character):
        books.set_to(character, Account.POWER_LEVEL, max(character.power_level + gain, 1))


@transaction.atomic
def ask_for_power(*, character: Character, by: User, power_level: int, note: str = "") -> Submission:
    character = _asker(character, by)
    if not 1 <= power_level <= LARGEST or power_level == character.power_level:
        raise Denied(f"Name a Power Level other than {character.power_level:,}.", "power_level")
    return asking.ask(
        kind=grant_power,
        character=character,
        by=by,
        wish=f"{'a' if character.approved else 'a starting'} Power Level of {short(power_level)}",
        data={"from": str(character.power_level), "to": str(power_level)},
        facts=[("Now", f"{character.power_level:,}"), ("Asked", f"{power_level:,}"), _means(character)],
        note=note,
    )


@priced("skill-points", "Skill Points")
def grant_points(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        books.change(character, Account.SKILL_POINTS, submission.data["points"])


@transaction.atomic
def ask_for_points(*, character: Character, by: User, points: int, note: str = "") -> Submission:
    character = _asker(character, by)
    if not 1 <= points <= MOST_POINTS_AT_ONCE:
        raise Denied(f"Ask for 1 to {MOST_POINTS_AT_ONCE} points.", "points")
    return asking.ask(
        kind=grant_points,
        character=character,
        by=by,
        wish=f"{points} more Skill Point{'s' * (points > 1)}",
        data={"points": points},
        facts=[("Has", f"{character.skill_points} Skill Points"), _means(character)],
        note=note,
    )


@priced("evolved-skill", "Evolved skill")
def grant_evolution(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        _require_unevolved(character, submission.data["skill"])
        rename_skill(books, character, submission.data["skill"], submission.data["name"])


@transaction.atomic
def ask_to_evolve(*, character: Character, by: User, skill: str, name: str, note: str = "") -> Submission:
    character = _asker(character, by)
    _require_unevolved(character, skill)
    if not name.strip():
        raise Denied("Name what the skill becomes.", "name")
    return asking.ask(
        kind=grant_evolution,
        character=character,
        by=by,
        wish=f"evolve {SKILLS[skill]} into {name}",
        data={"skill": skill, "name": name},
        facts=[_means(character)],
        about=skill,
        note=note,
    )


def _require_unevolved(character: Character, skill: str) -> None:
    ranks.require_skill(skill)
    if skill in character.evolved:
        raise Denied(f"{SKILLS[skill]} has evolved into {character.evolved[skill]}, for good.", "skill")


def rename_skill(books: ledger.Books, character: Character, skill: str, name: str) -> None:
    """Evolve a locked character's skill, or with no name undo that. It still counts as its parent (R4)."""
    evolved = {key: value for key, value in (character.evolved | {skill: name}).items() if value}
    books.set(character, evolved=evolved)
    what = f"{SKILLS[skill]} evolved into {name}" if name else f"{SKILLS[skill]} is no longer evolved"
    books.note(character, what)


@priced("respec", "Respec")
def grant_respec(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        ranks.rewrite(books, character, submission.data["ranks"])


@transaction.atomic
def ask_for_respec(*, character: Character, by: User, new: Mapping[str, int], note: str = "") -> Submission:
    character = _asker(character, by)
    load([character], "rank_purchases")
    new = ranks.checked(character, new)
    if not (moves := ranks.describe(skills.ranks(character), new)):
        raise Denied(f"Those are the ranks that {character} has now.")
    return asking.ask(
        kind=grant_respec,
        character=character,
        by=by,
        wish="a respec",
        data={"ranks": new},
        facts=[("Changes", moves), _means(character)],
        note=note,
    )


@priced("gear", "Form, item, trait or race")
def grant_gear(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        if not (gear := Gear.objects.filter(pk=submission.data["gear"]).first()):
            raise Denied("That has been taken out of the world.")
        belongings.acquire(books, character, gear)


@transaction.atomic
def ask_for_gear(*, character: Character, by: User, gear: Gear, note: str = "") -> Submission:
    character = _asker(character, by)
    belongings.require_new(character, gear)
    if gear.price is not None:
        raise Denied(f"{gear} is on sale in the shop.", "gear")
    return asking.ask(
        kind=grant_gear,
        character=character,
        by=by,
        wish=gear.name,
        data={"gear": gear.pk},
        facts=[(gear.get_kind_display(), gear.description or gear.name), _means(character)],
        about="race" if gear.kind == GearKind.RACE else gear.pk,
        note=note,
    )


@priced("favour", "Something else")
def grant_favour(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        books.note(character, submission.data["wish"])


@transaction.atomic
def ask_for_anything(*, character: Character, by: User, wish: str, note: str = "") -> Submission:
    """For what the site holds no number for, such as training with a master. The ledger records it."""
    character = _asker(character, by)
    return asking.ask(
        kind=grant_favour,
        character=character,
        by=by,
        wish=wish,
        data={"wish": wish},
        facts=[_means(character)],
        about=zlib.crc32(wish.encode()),
        note=note,
    )
