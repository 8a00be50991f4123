"""Learning and forgetting techniques. Every change holds the character's lock, so none can overspend."""

from typing import Any

from django.db import transaction

from dragonworld.rules.board import Stat
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Tier
from dragonworld.rules.errors import no_such
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.services.audit import audit
from sheets.access import owns
from sheets.lessons import is_mystic, learned, obstacle
from sheets.loading import load, rows_of
from sheets.models import Character, TechniqueSlot
from sheets.services import asking, ledger, locks
from sheets.services.filling import MOST_SLOTS as MOST_SLOTS
from sheets.services.filling import Filling, subject
from techniques.kinds import Kind, register
from techniques.lessons import TIERS, Lesson, lessons
from techniques.models import Submission, Technique
from techniques.services import queue
from techniques.texts import Text

SUPPRESSION = "ki-suppression"


def needs_approval(character: Character) -> bool:
    """NPCs are the GMs' own, and drafts never meet anyone."""
    return not (character.is_npc or character.is_draft)


def asks_gm(character: Character, by: User) -> bool:
    """A GM teaches other people's characters directly."""
    return needs_approval(character) and owns(by, character)


def text_in_force(character: Character, technique: Technique) -> Text | None:
    """The version of a custom technique that this character fights with."""
    if not needs_approval(character):
        return Text.written(technique)
    return Text.frozen_in(technique.approved) if technique.approved else None


def fight_techniques(character: Character) -> list[str | dict[str, Any]]:
    """A fighter's `techniques`. Prefetch `slots__technique__approved`."""
    known: list[str | dict[str, Any]] = []
    for slot in character.slots.all():
        if slot.technique:
            if text := text_in_force(character, slot.technique):
                known.append(text.in_slot(slot.position))
        elif slot.learned and not lessons()[slot.slug].tier:
            known.append(slot.slug)
    return known


def tiers(character: Character) -> dict[str, list[str]]:
    """A fighter's `enhanced` and `mastered` teleports."""
    known = [lessons()[slug] for slug in sorted(learned(character))]
    return {key: [one.entry.slug for one in known if one.tier == n] for n, key in enumerate(TIERS, 1)}


def knows(character: Character, slug: str) -> bool:
    return slug in learned(character)


def tier(character: Character, teleport: str) -> Tier | None:
    """The highest tier of a teleport that they have learned."""
    known = (lessons()[slug] for slug in learned(character))
    reached = [lesson.tier for lesson in known if lesson.entry.slug == teleport]
    return CATALOGUE[teleport].tiers[max(reached)] if reached else None


@transaction.atomic
def learn(*, character: Character, by: User, slug: str, note: str = "") -> TechniqueSlot:
    """Learn one of the starting techniques at once, or reserve a slot and ask a GM."""
    character = locked_for(character, by)
    with Filling(ledger.Cause(by=by)) as filling:
        return choose(filling, character, by=by, slug=slug, note=note)


def choose(filling: Filling, character: Character, *, by: User, slug: str, note: str = "") -> TechniqueSlot:
    """`learn`, as one of several."""
    lesson = _lesson(slug)
    if held := next((slot for slot in character.slots.all() if slot.slug == slug), None):
        return held
    if asks_gm(character, by) and (lesson.special or not filling.free_picks(character)):
        _require_eligible(character, lesson)
        request = request_for(character, LESSON, lesson.name, {"slug": slug}, by, note)
        return filling.reserve(character, request, slug=slug)
    locks.require_free(character)
    slot = teach(filling, character, slug)
    filling.audit_if_gm(character, f"Taught {character} {lesson.name}")
    return slot


def request_for(
    character: Character, kind: Kind, name: str, data: dict[str, Any], owner: User, note: str
) -> Submission:
    return queue.written(
        kind=kind,
        owner=owner,
        title=f"{name} for {character}",
        link=f"{character.get_absolute_url()}#techniques",
        data=data,
        character_id=character.pk,
        note=note,
    )


def teach(filling: Filling, character: Character, slug: str, why: str | None = None) -> TechniqueSlot:
    """Teach a premade technique without the queue. It still needs its room and prerequisites."""
    lesson = _lesson(slug)
    if any(slot.slug == slug for slot in rows_of(character, "slots")):
        raise Denied(f"{character} already has {lesson.name}.")
    _require_eligible(character, lesson)
    slot = filling.reserve(character, slug=slug, learned=True)
    filling.note(character, f"Learned {lesson.name}", why)
    return slot


@transaction.atomic
def forget(*, character: Character, by: User, slot_id: int) -> None:
    """Empty a slot. A custom technique goes back among its owner's drafts, and would need approval again."""
    character = locked_for(character, by)
    slot = next((slot for slot in character.slots.all() if slot.pk == slot_id), None)
    if slot is None:
        return
    for other in character.slots.all():
        if other.slug and slot.slug in (lesson := lessons()[other.slug]).requires:
            raise Denied(f"{lesson.name} needs {name_of(slot)}, so forget it first.")
    if slot.learned:
        locks.require_free(character)
        with ledger.Books(ledger.Cause(by=by)) as books:
            books.note(character, f"Forgot {name_of(slot)}")
            # Until a GM has approved the character, the starting techniques may be swapped freely.
            if character.approved and not (slot.slug and lessons()[slot.slug].special):
                books.set(character, techniques_forgotten=character.techniques_forgotten + 1)
            if slot.slug == SUPPRESSION:
                books.set(character, suppressed_to=None)
    audit_if_gm(character, by, f"Took {name_of(slot)} from {character}")
    queue.drop(submissions=Submission.objects.filter(subject=subject(slot), character_id=character.pk))
    vacate(slot)


def name_of(slot: TechniqueSlot) -> str:
    return slot.technique.name if slot.technique else lessons()[slot.slug].name


def locked_for(character: Character, by: User) -> Character:
    character = locks.lock(character)
    locks.require_editor(character, by)
    if owns(by, character):
        character.owner = by  # which spares fetching them
    load([character], "slots")
    return character


def vacate(slot: TechniqueSlot) -> None:
    slot.delete()
    if technique := slot.technique:
        if technique.owner_id is None:
            technique.delete()
        else:
            Technique.objects.filter(pk=technique.pk).update(is_draft=True, approved=None, submitted=None)


def slots_of(*submissions: Submission) -> list[TechniqueSlot | None]:
    """The slot that each request is about, with its character locked."""
    characters = locks.lock_those_there(submission.character_id for submission in submissions)
    load(characters, "slots")
    held = {subject(slot): slot for character in characters for slot in rows_of(character, "slots")}
    return [held.get(submission.subject) for submission in submissions]


def fill(*approvals: Submission) -> None:
    """Act on what a GM has approved at one go: each slot is learned, and paid for."""
    slots = slots_of(*approvals)
    load([slot.character for slot in slots if slot and slot.slug], "holdings")
    with asking.books_for(approvals[0]) as books:
        for approval, slot in zip(approvals, slots, strict=True):
            if slot is None:
                raise Denied("The character no longer has this in a slot.")
            locks.require_present(slot.character)
            asking.pay(books, approval, slot.character)
            if slot.technique:
                name = approval.data["name"]
                books.set(slot.technique, approved=approval)
            else:
                name = name_of(slot)
                _require_eligible(slot.character, lessons()[slot.slug])
            books.note(slot.character, f"{'Changed' if slot.learned else 'Learned'} {name}")
            books.set(slot, learned=True)


def audit_if_gm(character: Character, by: User, action: str) -> None:
    if not owns(by, character):
        audit(by=by, action=action, url=character.get_absolute_url(), owners=[character.owner_id])


def _lesson(slug: str) -> Lesson:
    if slug in lessons():
        return lessons()[slug]
    if slug in CATALOGUE:
        raise Denied(f"{CATALOGUE[slug].name} is not learned into a slot.", "slug")
    raise Denied(f"There is {no_such('technique', slug, lessons())}", "slug")


def _require_eligible(character: Character, lesson: Lesson) -> None:
    load([character], "holdings")
    if reason := obstacle(character, lesson, learned(character), is_mystic(character)):
        raise Denied(f"{lesson.name}: {reason[0].lower()}{reason[1:]}.", "slug")


def _release(submission: Submission) -> None:
    if (slot := slots_of(submission)[0]) and not slot.learned:
        vacate(slot)


def _facts(submission: Submission) -> list[Stat]:
    lesson = lessons()[submission.data["slug"]]
    entry = lesson.entry
    why = "Special" if lesson.special else "Beyond the starting techniques"
    facts = {"Type": entry.kind.value, "Action": entry.action, "Damage": entry.damage, "Cost": entry.cost}
    stats = [Stat(label, value) for label, value in facts.items() if value]
    return [*stats, Stat("Why", why, note=entry.description)]


LESSON = register(
    Kind("lesson", "Premade technique", fill, _facts, _release, asks=asking.PRICE, in_bulk=True)
)
