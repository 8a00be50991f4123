"""A player's edits of their own sheet, and the approval that makes some of them a GM's business."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from dragonworld.rules.games import games
from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.numbers import short
from sheets import access
from sheets.models import Account, Character, Life
from sheets.services import asking, characters, ledger, locks, ranks
from sheets.services.npcs import audit_npc
from sheets.skills import has_skills
from techniques.kinds import Kind, register
from techniques.models import Submission
from techniques.services import queue

FREE = ("name", "story")
GUARDED = ("race", "alignment", "answers")  # what a GM approves, and so has to approve again


@transaction.atomic
def edit(*, character: Character, by: User, changes: Mapping[str, Any], note: str = "") -> Submission | None:
    """Change any of `FREE` and `GUARDED`, a draft's or NPC's Power Level, a draft's Skill Points, or how an
    NPC is used. Returns the request, if part of it has to wait for a GM."""
    character = locks.lock(character)
    locks.require_player(character, by)
    wanted = differences(character, changes)
    guarded = {name: value for name, value in wanted.items() if name in GUARDED}
    if guarded:
        locks.require_free(character)
    _require_unjudged(character, guarded)
    waits = bool(guarded) and character.approved and not character.is_unbound
    if "race" in guarded and not (waits or character.is_unbound):
        queue.drop(submissions=queue.waiting().filter(subject=asking.subject(character, "race")))
    with ledger.Books(ledger.Cause(by=by)) as books:
        if character.is_unbound:
            _set_freely(books, character, changes)
            audit_npc(character, by, "Edited")
        at_once = {name: value for name, value in wanted.items() if name in FREE or not waits}
        write(books, character, at_once, asks=not character.is_unbound)
    if waits:
        return asking.ask(
            kind=CHANGE,
            character=character,
            by=by,
            wish="a change to the sheet",
            data={"changes": guarded},
            facts=[(label, f"{old} → {new}") for label, old, new in _moves(character, guarded)],
            note=note,
        )
    if wanted and not character.approved and (waiting := awaiting_approval(character).first()):
        ask_for_approval(character=character, by=by, note=waiting.note)
    return None


def _require_unjudged(character: Character, changes: Mapping[str, Any]) -> None:
    if "alignment" in changes and character.life != Life.ALIVE:
        raise Denied("The dead are judged by the alignment that they died with.", "alignment")


def differences(character: Character, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the text and typed-in numbers that are really new, checked and tidied."""
    trial = copy(character)
    for name in (*FREE, "race", "alignment"):
        setattr(trial, name, changes.get(name, getattr(trial, name)))
    characters.tidy(trial)
    found = {name: getattr(trial, name) for name in (*FREE, "race", "alignment")}
    found = {name: value for name, value in found.items() if value != getattr(character, name)}
    if changes.get("answers") and not has_skills(character):
        answers = characters.checked_answers(character, changes["answers"])
        # Only what changes is kept, so that a request does not undo what a fight did meanwhile.
        if moved := {
            n: answers.get(n) for n in changes["answers"] if answers.get(n) != character.answers.get(n)
        }:
            found["answers"] = moved
    return found


def write(
    books: ledger.Books, character: Character, changes: Mapping[str, Any], *, asks: bool = False
) -> None:
    """Put `differences` on a locked character, and in their ledger. `asks` is as for `take_race`."""
    for label, old, new in _moves(character, changes):
        books.note(character, f"{label}: {old} → {new}")
    if "story" in changes:
        books.note(character, "Story rewritten")
    books.set(character, **{name: value for name, value in changes.items() if name != "answers"})
    if "answers" in changes:
        books.set(character, answers=characters.checked_answers(character, changes["answers"]))
    if "race" in changes:
        characters.take_race(books, character, asks=asks)


def _moves(character: Character, changes: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    names = [name for name in ("name", "race", "alignment") if name in changes]
    answers = changes.get("answers", {})
    asks = [ask for ask in games()[character.game].sheet_asks if ask.name in answers]
    return [
        (name.capitalize(), getattr(character, name) or "none", changes[name] or "none") for name in names
    ] + [
        (ask.label, ask.spell(character.answers.get(ask.name)), ask.spell(answers[ask.name])) for ask in asks
    ]


def _set_freely(books: ledger.Books, character: Character, changes: Mapping[str, Any]) -> None:
    for account in (Account.POWER_LEVEL, Account.SKILL_POINTS):
        if changes.get(account, getattr(character, account)) != getattr(character, account):
            locks.require_free(character)
            books.set_to(character, account, changes[account])
    if has_skills(character):
        if not character.power_level:
            raise Denied("A Power Level is at least 1.", "power_level")
        ranks.checked(character, {})
    if character.is_npc:
        books.set(
            character, **{name: changes[name] for name in ("is_template", "bot_level") if name in changes}
        )
        characters.require_bot_level(character, character.bot_level)


def _approve_change(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        changes = differences(character, submission.data["changes"])
        _require_unjudged(character, changes)
        write(books, character, changes)


def _approve_character(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        if submission.data["sheet"] != _judged_part(character):
            raise Denied(f"{character} has changed since this was asked. Approve them from their sheet.")
        mark_approved(books, character, approved=True)


CHANGE = register(Kind("sheet-change", "Change to a sheet", _approve_change, asking.facts))
APPROVAL = register(Kind("character", "New character", _approve_character, asking.facts))


def _judged_part(character: Character) -> dict[str, Any]:
    """Ranks and slots are left out, since the site lets nobody overspend them."""
    return {"name": character.name, "alignment": character.alignment, "answers": character.answers}


def mark_approved(books: ledger.Books, character: Character, *, approved: bool) -> None:
    if character.is_draft:
        raise Denied("A draft cannot be approved.", "approved")
    if approved != character.approved:
        books.set(character, approved=approved)
        books.note(character, "Approved for play" if approved else "Approval withdrawn")


def awaiting_approval(character: Character) -> QuerySet[Submission]:
    return queue.waiting().filter(kind=APPROVAL.key, subject=asking.subject(character))


@compiled
def _approvals_asked(subject: str) -> QuerySet[Submission, int]:
    return queue.waiting().filter(kind=APPROVAL.key, subject=subject).values_list("pk", flat=True)


def has_asked_for_approval(character: Character) -> bool:
    return bool(_approvals_asked(asking.subject(character)))


@transaction.atomic
def ask_for_approval(*, character: Character, by: User, note: str = "") -> Submission:
    character = locks.playing(character=character, by=by)
    if character.approved or character.is_draft:
        raise Denied(
            "A draft cannot be approved." if character.is_draft else f"{character} is approved already."
        )
    if has_skills(character):
        facts = [("Race", character.race or "None"), ("Alignment", character.get_alignment_display())]
        facts += [("Power Level", short(character.power_level))]
        if unspent := character.skill_points - character.rank_purchases.count():
            facts += [("Skill Points unspent when asked", f"{unspent} of {character.skill_points}")]
        facts += [("Carries on from", old.name) for old in character.predecessors.all()]
    else:
        game = games()[character.game]
        facts = [
            ("Game", game.name),
            *((a.label, a.spell(character.answers.get(a.name))) for a in game.sheet_asks),
        ]
    others = access.in_the_world().filter(owner=by, approved=True).count()
    return asking.ask(
        kind=APPROVAL,
        character=character,
        by=by,
        title=f"{character} for real fights",
        data={"sheet": _judged_part(character)},
        facts=[*facts, ("Other characters in play", str(others))],
        note=note,
    )
