"""A character's own techniques: submitting them, editing them and copying them to another sheet."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any

from django.db import transaction

from dragonworld.rules.board import Stat
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import games
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.access import may_edit, owns
from sheets.entrants import sheet_of
from sheets.loading import load
from sheets.models import Character, TechniqueSlot
from sheets.services import asking, ledger, locks, slots
from sheets.services.filling import Filling, subject
from techniques.kinds import Kind, register
from techniques.lessons import depth
from techniques.models import Submission, Technique
from techniques.services import drafts, queue
from techniques.texts import Text


@transaction.atomic
def submit(
    *, character: Character, by: User, text: Text, technique: Technique | None = None, note: str = ""
) -> Technique:
    """Put a new technique or a draft in a slot, or edit one that is there, and ask a GM to approve it.

    Until an edit is approved, the character fights with the version before it.
    """
    filling = Filling(slots.locked_for(character, by), by)
    technique = write(filling, by=by, text=text, technique=technique, note=note)
    filling.save()
    return technique


def write(
    filling: Filling, *, by: User, text: Text, technique: Technique | None = None, note: str = ""
) -> Technique:
    """`submit`, as one of several."""
    character = filling.character
    if text.game != character.game:
        raise Denied(f"{text.name} belongs to another game than {character}'s.")
    slot = _slot_for(character, text, technique)
    _require_fit(character, text, slot)
    asks = slots.needs_approval(character)
    if slot is None:
        why = (
            "New" if filling.capacity is None or filling.free_picks else "New, beyond the starting techniques"
        )
        technique = drafts.take(draft=technique, by=by, game=text.game) if technique else Technique()
        request = _request(character, text, why, None, by, note) if asks else None
        filling.reserve(request, technique=_reword(technique, character, text), learned=not asks)
    else:
        assert slot.technique
        technique = _reword(slot.technique, character, text)
        if slot.pk:  # Otherwise this filling has the very same already.
            if asks:
                _ask_again(slot, technique, by, note)
            technique.save()
    filling.audit_if_gm(f"Wrote {text.name} for {character}")
    return technique


@transaction.atomic
def copy_all(*, source: Character, target: Character, by: User) -> None:
    """Teach the target each technique of the source that they qualify for and have room for (R154)."""
    real = slots.needs_approval(target)
    if source.game != target.game or (source.is_draft and real):  # no GM has seen what a draft knows
        return
    cause = ledger.Cause(f"From {source}", by)
    filling = Filling(locks.lock(target), by)
    for slot, text in _held(source, private=may_edit(by, source) and not real):
        with suppress(Denied):
            if text and slot.technique:
                _copy(text, slot.technique.approved if real else None, filling, cause)
            else:
                slots.teach(filling, slug=slot.slug, cause=cause)
    filling.save()


def export(character: Character, private: bool = True) -> list[str | dict[str, Any]]:
    return [
        {"name": text.name, "description": text.description, "build": text.build} if text else slot.slug
        for slot, text in _held(character, private=private)
    ]


def clear(character: Character) -> None:
    """Remove a deleted character's techniques, and their requests of every kind."""
    Technique.objects.filter(slot__character=character).delete()
    character.slots.all().delete()
    Submission.objects.filter(character_id=character.pk).delete()


def _held(character: Character, *, private: bool) -> Iterator[tuple[TechniqueSlot, Text | None]]:
    """Prerequisites first. Only a private view has what is waiting, and custom ones as last written."""
    load([character := copy(character)], "slots")
    for slot in sorted(character.slots.all(), key=lambda slot: depth(slot.slug)):
        if slot.technique and private:
            yield slot, Text.written(slot.technique)
        elif slot.learned or private:
            yield slot, slots.text_in_force(character, slot.technique) if slot.technique else None


def _slot_for(character: Character, text: Text, technique: Technique | None) -> TechniqueSlot | None:
    """The slot that is being edited. A repeated request finds the one that it filled the first time."""
    customs = [(slot, slot.technique) for slot in character.slots.all() if slot.technique]
    mine = next((slot for slot, held in customs if held == technique), None)
    for slot, held in customs:
        if slot != mine and held.name.casefold() == text.name.casefold():
            if technique or Text.written(held) != text:
                raise Denied(f"{character} already has a technique named {held.name}.", "name")
            return slot
    return mine


def _require_fit(character: Character, text: Text, replacing: TechniqueSlot | None) -> None:
    """A game may limit a sheet's moves as a whole. Those still waiting count, or all could be approved."""
    load([character], "wounds")
    others = [
        Text.written(slot.technique).in_slot(slot.position)
        for slot in character.slots.all()
        if slot.technique and slot != replacing
    ]
    sheet = sheet_of(character) | {"techniques": [*others, text.in_slot(0)]}
    try:
        games()[character.game].describe_sheet(sheet)
    except Invalid as error:
        if error.path[:1] == ("techniques",):
            raise Denied(error.reason) from None


def _reword(technique: Technique, character: Character, text: Text) -> Technique:
    for field, value in text.fields.items():
        setattr(technique, field, value)
    technique.owner_id, technique.is_draft = character.owner_id, False
    return technique


def _request(
    character: Character, text: Text, why: str, before: Text | None, by: User, note: str
) -> Submission:
    owner = by if owns(by, character) else character.owner
    assert owner
    data = text.fields | {"why": why, "before": before.fields if before else None}
    return slots.request_for(character, CUSTOM, text.name, data, owner, note)


def _ask_again(slot: TechniqueSlot, technique: Technique, by: User, note: str) -> None:
    text = Text.written(technique)
    before = Text.frozen_in(technique.approved) if technique.approved else None
    if before == text:
        queue.drop(submissions=queue.waiting().filter(kind=CUSTOM.key, subject=subject(slot)))
        technique.submitted = technique.approved
    else:
        why = technique.submitted.data["why"] if technique.submitted and not slot.learned else "An edit"
        request = _request(slot.character, text, why, before, by, note)
        request.subject = subject(slot)
        technique.submitted = queue.put_forward(request)


def _copy(text: Text, approval: Submission | None, filling: Filling, cause: ledger.Cause) -> None:
    target = filling.character
    if (slots.needs_approval(target) and not approval) or _slot_for(target, text, None):
        return
    # The copy gets a verdict of its own, which outlives the source and its owner's account.
    verdict = approval and queue.written(
        kind=CUSTOM,
        owner_id=target.owner_id or approval.owner_id,
        title=f"{text.name} for {target}",
        link=target.get_absolute_url(),
        data=text.fields | {"why": cause.reason, "before": None},
        character_id=target.pk,
        state=Submission.State.APPROVED,
        judge_id=approval.judge_id,
        judged_at=approval.judged_at,
        dismissed=True,
    )
    filling.reserve(verdict, technique=_reword(Technique(), target, text), learned=True)
    filling.note(f"Learned {text.name}", cause)


def _approve(submission: Submission) -> None:
    slot = slots.fill(submission, submission.data["name"])
    Technique.objects.filter(pk=slot.technique_id or 0).update(approved=submission)


def _release(submission: Submission) -> None:
    """When changes are asked for, the slot stays reserved for the next version."""
    if submission.state == Submission.State.CHANGES or not (slot := slots.slot_of(submission)):
        return
    if not slot.learned:
        slots.vacate(slot)
        Technique.objects.filter(pk=slot.technique_id or 0).update(submitted=submission)
    elif submission.state == Submission.State.WITHDRAWN and slot.technique and slot.technique.approved:
        slot.technique.submitted = slot.technique.approved
        _reword(slot.technique, slot.character, Text.frozen_in(slot.technique.approved)).save()


def _facts(submission: Submission) -> list[Stat]:
    text, why = Text.frozen_in(submission), submission.data["why"]
    if submission.data["before"]:
        before = Text(**submission.data["before"])
        changes = [f"{stat.label} was {stat.value}" for stat in before.stats if stat not in text.stats]
        changes += [f"it was named {before.name}"] * (before.name != text.name)
        changes += ["the description has changed"] * (before.description != text.description)
        why = f"{why}: {'; '.join(changes)}"
    return [*text.stats, Stat("Why", why)]


CUSTOM = register(
    Kind("custom", "Custom technique", _approve, _facts, _release, asks=asking.PRICE, outlives_edits=True)
)
