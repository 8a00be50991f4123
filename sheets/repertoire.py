"""A character's techniques as each reader may see them, and what they could learn next."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404

from dragonworld.server.queries import compiled
from dragonworld.world.models import User, World
from dragonworld.world.roles import Anyone
from sheets import skills
from sheets.access import may_edit, may_read
from sheets.lessons import free_picks, is_mystic, learned, obstacle
from sheets.models import Character, Life, TechniqueSlot
from sheets.services import slots
from techniques.lessons import Lesson, lessons
from techniques.models import Submission, Technique
from techniques.texts import Text


@dataclass(frozen=True)
class Row:
    slot: TechniqueSlot
    name: str
    lesson: Lesson | None = None
    text: Text | None = None
    pending: Submission | None = None  # a custom technique's latest version, until it is approved


@dataclass(frozen=True)
class Prospect:
    """Where a character stands with one lesson."""

    obstacle: str = ""  # why it cannot be taken up; blank if it can
    needs_gm: bool = False


@compiled
def _technique(pk: int) -> QuerySet[Technique]:
    return Technique.objects.filter(pk=pk).select_related("slot__character", "submitted", "approved")


def _held(user: Anyone, pk: int) -> tuple[Technique, Character | None]:
    """A technique with the character who holds it, or one of this person's own drafts."""
    for technique in _technique(pk):
        if technique.is_draft and technique.owner_id == user.pk:
            return technique, None
        if hasattr(technique, "slot") and technique.slot.character.life != Life.DELETED:
            return technique, technique.slot.character
    raise Http404


def editable_technique(user: User, pk: int) -> tuple[Technique, Character | None]:
    technique, character = _held(user, pk)
    if character and (character.is_gone or not may_edit(user, character)):
        raise Http404
    return technique, character


def readable_text(user: Anyone, pk: int) -> tuple[Text, Character | None]:
    """A custom technique in the version that this reader may see, and who holds it. Otherwise `Http404`."""
    technique, character = _held(user, pk)
    if character and may_read(user, character) and (text := slots.text_in_force(character, technique)):
        return text, character
    if character and not may_edit(user, character):
        raise Http404
    return Text.written(technique), character


def rows(character: Character, *, private: bool) -> list[Row]:
    """Whoever only reads a shared sheet sees what is learned, as it was approved."""
    found = []
    for slot in character.slots.all():
        if not (slot.learned or private):
            continue
        if technique := slot.technique:
            text = slots.text_in_force(character, technique) or Text.written(technique)
            unapproved = private and technique.submitted_id != technique.approved_id
            pending = technique.submitted if unapproved else None
            if pending and pending.state == Submission.State.REJECTED and pending.dismissed:
                pending = None
            found.append(Row(slot, text.name, text=text, pending=pending))
        else:
            found.append(Row(slot, slots.name_of(slot), lesson=lessons()[slot.slug]))
    return found


def prospects(character: Character, by: User, world: World) -> Callable[[Lesson], Prospect]:
    """What would happen if `by` chose each lesson. Load the character's build first."""
    held = {slot.slug: slot for slot in character.slots.all()}
    known, mystic = learned(character), is_mystic(character)
    full = len(character.slots.all()) >= (skills.capacity(character, world) or slots.MOST_SLOTS)
    free, asking = free_picks(character, world.starting_techniques), slots.asks_gm(character, by)

    def prospect(lesson: Lesson) -> Prospect:
        if slot := held.get(lesson.slug):
            return Prospect("Learned" if slot.learned else "Waiting for a GM")
        reason = obstacle(character, lesson, known, mystic) or ("No free slot" if full else "")
        return Prospect(reason, asking and (lesson.special or not free))

    return prospect
