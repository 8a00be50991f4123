"""A character's own techniques: submitting them, editing them and copying them to another sheet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction

from dragonworld.rules.board import Stat
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.access import may_edit
from sheets.entrants import load_builds, sheet_of
from sheets.loading import load, rows_of
from sheets.models import Character, TechniqueSlot
from sheets.services import asking, ledger, slots
from sheets.services.filling import WRITTEN, Filling, subject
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
    character = slots.locked_for(character, by)
    if technique and all(slot.technique != technique for slot in character.slots.all()):
        technique = drafts.take(draft=technique, by=by, game=text.game)
    with Filling(ledger.Cause(by=by)) as filling:
        return write(filling, character, by=by, text=text, technique=technique, note=note)


@transaction.atomic
def submit_drafts(*, character: Character, by: User, ids: list[int]) -> tuple[list[str], list[str]]:
    """Returns the names of those that went into slots, and why the others did not."""
    character, sent, refusals = slots.locked_for(character, by), [], []
    with Filling(ledger.Cause(by=by)) as filling:
        for draft in drafts.held(by.pk, ids):
            try:
                sent.append(write(filling, character, by=by, text=Text.written(draft), technique=draft).name)
            except Denied as denied:
                refusals.append(f"{draft} stays a draft. {denied.reason}")
    return sent, refusals


def write(
    filling: Filling,
    character: Character,
    *,
    by: User,
    text: Text,
    technique: Technique | None = None,
    note: str = "",
) -> Technique:
    """`submit`, as one of several. A draft must be locked."""
    if text.game != character.game:
        raise Denied(f"{text.name} belongs to another game than {character}'s.")
    slot = _slot_for(character, text, technique)
    _require_fit(character, text, slot)
    asks = slots.needs_approval(character)
    if slot is None:
        starting = filling.capacity(character) is None or filling.free_picks(character)
        why = "New" if starting else "New, beyond the starting techniques"
        technique = technique or Technique()
        request = _request(character, text, why, None, note) if asks else None
        filling.reserve(character, request, technique=_reword(technique, character, text), learned=not asks)
    else:
        assert slot.technique
        technique = _reword(slot.technique, character, text)
        if slot.pk and asks:  # With no id, this filling has the very same already.
            _ask_again(slot, technique, note)
        filling.keep(technique, *WRITTEN)
    filling.audit_if_gm(character, f"Wrote {text.name} for {character}")
    return technique


def copy_all(filling: Filling, *, source: Character, target: Character) -> None:
    """Teach a locked target each technique of the source that they qualify for and have room for (R154)."""
    real, by, why = slots.needs_approval(target), filling.cause.by, f"From {source}"
    if source.game != target.game or (source.is_draft and real):  # no GM has seen what a draft knows
        return
    for slot, text in _held(source, private=bool(by and may_edit(by, source)) and not real):
        with suppress(Denied):
            if text and slot.technique:
                _copy(filling, target, text, slot.technique.approved if real else None, why)
            else:
                slots.teach(filling, target, slot.slug, why)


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
    for slot in sorted(rows_of(character, "slots"), key=lambda slot: depth(slot.slug)):
        if slot.technique and private:
            yield slot, Text.written(slot.technique)
        elif slot.learned or private:
            yield slot, slots.text_in_force(character, slot.technique) if slot.technique else None


def _slot_for(character: Character, text: Text, technique: Technique | None) -> TechniqueSlot | None:
    """The slot that is being edited. A repeated request finds the one that it filled the first time."""
    load([character], "slots")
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
    load_builds([character])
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


def _request(character: Character, text: Text, why: str, before: Text | None, note: str) -> Submission:
    assert character.owner
    data = text.fields | {"why": why, "before": before.fields if before else None}
    return slots.request_for(character, CUSTOM, text.name, data, character.owner, note)


def _ask_again(slot: TechniqueSlot, technique: Technique, note: str) -> None:
    text = Text.written(technique)
    before = Text.frozen_in(technique.approved) if technique.approved else None
    if before == text:
        queue.drop(submissions=queue.waiting().filter(kind=CUSTOM.key, subject=subject(slot)))
        technique.submitted = technique.approved
    else:
        why = technique.submitted.data["why"] if technique.submitted and not slot.learned else "An edit"
        request = _request(slot.character, text, why, before, note)
        request.subject = subject(slot)
        technique.submitted = queue.put_forward(request)


def _copy(filling: Filling, target: Character, text: Text, approval: Submission | None, why: str) -> None:
    if (slots.needs_approval(target) and not approval) or _slot_for(target, text, None):
        return
    # The copy gets a verdict of its own, which outlives the source and its owner's account.
    verdict = approval and queue.written(
        kind=CUSTOM,
        owner_id=target.owner_id or approval.owner_id,
        title=f"{text.name} for {target}",
        link=target.get_absolute_url(),
        data=text.fields | {"why": why, "before": None},
        character_id=target.pk,
        state=Submission.State.APPROVED,
        judge_id=approval.judge_id,
        judged_at=approval.judged_at,
        dismissed=True,
    )
    filling.reserve(target, verdict, technique=_reword(Technique(), target, text), learned=True)
    filling.note(target, f"Learned {text.name}", why)


def _release(submission: Submission) -> None:
    """When changes are asked for, the slot stays reserved for the next version."""
    if submission.state == Submission.State.CHANGES or not (slot := slots.slots_of(submission)[0]):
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
    Kind(
        "custom",
        "Custom technique",
        slots.fill,
        _facts,
        _release,
        asks=asking.PRICE,
        asks_if=lambda submission: submission.data["game"] == DEFAULT_GAME,  # no other has EXP or Zeni
        outlives_edits=True,
        in_bulk=True,
    )
)
