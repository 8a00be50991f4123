from typing import Annotated, Literal

from django.http import Http404, HttpRequest
from msgspec import Meta, Struct

from dragonworld.world.errors import Denied
from dragonworld.world.rest import Body, Id, Section, given, shown
from dragonworld.world.roles import PlayerRequest
from dragonworld.world.services import worlds
from sheets import forum, worth
from sheets.access import may_edit
from sheets.api.characters import Noted
from sheets.api.shapes import Sheet, sheet_view
from sheets.entrants import load_builds
from sheets.loading import load
from sheets.lookups import readable
from sheets.models import Character, TechniqueSlot
from sheets.repertoire import prospects, rows
from sheets.services import custom_techniques, locks, pasting, slots
from techniques.api.drafts import ForumPost, NewDraft, Writing, own_draft
from techniques.api.requests import Note
from techniques.forum.findings import Pasted
from techniques.forum.writing import BBCODE, DISCORD
from techniques.lessons import lessons
from techniques.texts import Text

api = Section("Slots", "Learning, writing and forgetting a character's techniques.")
DIALECTS = {"bbcode": BBCODE, "discord": DISCORD}


class Lesson(Struct):
    slug: str
    name: str
    needs_gm: bool
    obstacle: Annotated[str, Meta(description="Why it cannot be learned. Empty if it can.")]


class Learning(Noted):
    slug: str


class Submitting(Writing):
    note: Note = ""


class FromDraft(Noted):
    draft: Id


class Keeping(ForumPost):
    character: Annotated[
        Id | None, Meta(description="Whose slots they go in. Left out, they become drafts.")
    ] = None
    take: Annotated[
        list[Id] | None, Meta(description="Places in the post, from 0. Left out, all that were fully read.")
    ] = None


class Kept(Struct):
    """Names, by what became of them."""

    learned: list[str]
    waiting: list[str]
    drafts: list[str]
    refusals: list[str]


class Trial(NewDraft):
    character: Annotated[Id | None, Meta(description="Whose attacks to compare it with.")] = None
    defense: Annotated[int, Meta(ge=0, le=worth.DEFENSES[-1])] = worth.USUAL_DEFENSE
    dr: Annotated[int, Meta(ge=0, le=worth.DRS[-1])] = 0


class Dialect(Body):
    dialect: Literal["bbcode", "discord"] = "bbcode"


class Copy(Struct):
    text: str


def _editable(request: PlayerRequest, character_id: int) -> Character:
    locks.require_editor(character := readable(request, character_id), request.user)
    return character


def _slot(character: Character, slot_id: int) -> TechniqueSlot:
    load([character], "slots")
    for slot in character.slots.all():
        if slot.pk == slot_id:
            return slot
    raise Http404


@api.get("characters/<int:character_id>/lessons/")
def list_lessons(request: PlayerRequest, character_id: int) -> list[Lesson]:
    """The book's techniques, and what would happen if you chose each."""
    load_builds([character := _editable(request, character_id)])
    prospect = prospects(character, request.user, worlds.current())
    found = ((lesson, prospect(lesson)) for lesson in lessons().values())
    return [Lesson(lesson.slug, lesson.name, each.needs_gm, each.obstacle) for lesson, each in found]


@api.post("characters/<int:character_id>/slots/premade/")
def learn_technique(request: PlayerRequest, character_id: int, body: Learning) -> Sheet:
    """Learn one of the book's techniques, or reserve a slot for it and ask a GM."""
    slot = slots.learn(character=readable(request, character_id), by=request.user, **given(body))
    return sheet_view(request, slot.character)


@api.post("characters/<int:character_id>/slots/custom/")
def submit_technique(request: PlayerRequest, character_id: int, body: Submitting) -> Sheet:
    """Put a new custom technique in a slot, and ask a GM to approve it."""
    character = _editable(request, character_id)
    saved = custom_techniques.submit(
        character=character, by=request.user, text=body.text(character.game), note=body.note
    )
    return sheet_view(request, saved.slot.character)


@api.post("characters/<int:character_id>/slots/draft/")
def submit_draft(request: PlayerRequest, character_id: int, body: FromDraft) -> Sheet:
    """The same, with one of your drafts."""
    character, draft = _editable(request, character_id), own_draft(request, body.draft)
    saved = custom_techniques.submit(
        character=character, by=request.user, text=Text.written(draft), technique=draft, note=body.note
    )
    return sheet_view(request, saved.slot.character)


@api.put("characters/<int:character_id>/slots/<int:slot_id>/")
def edit_technique(request: PlayerRequest, character_id: int, slot_id: int, body: Submitting) -> Sheet:
    """Rewrite a custom technique.

    Until a GM approves, the character fights with the version before it.
    """
    character = _editable(request, character_id)
    if not (technique := _slot(character, slot_id).technique):
        raise Denied("Only a custom technique can be rewritten.")
    text = body.text(character.game)
    saved = custom_techniques.submit(
        character=character, by=request.user, text=text, technique=technique, note=body.note
    )
    return sheet_view(request, saved.slot.character)


@api.delete("characters/<int:character_id>/slots/<int:slot_id>/")
def forget_technique(request: PlayerRequest, character_id: int, slot_id: int) -> None:
    """Empty a slot."""
    character = _editable(request, character_id)
    slots.forget(character=character, by=request.user, slot_id=_slot(character, slot_id).pk)


@api.post("techniques/odds/")
def weigh_technique(request: PlayerRequest, body: Trial) -> worth.Comparison:
    """A build's exact odds against a Defense and DR, beside the character's other attacks."""
    character = None if body.character is None else readable(request, body.character)
    if character and character.game != body.game:
        raise Denied(f"{character} plays another game.", "character")
    text, world = body.text(body.game), worlds.current()
    if found := worth.compare(text=text, character=character, world=world, defense=body.defense, dr=body.dr):
        return found
    raise Denied("Only Dragon World's attacks have odds.")


def _faults(pasted: Pasted) -> str:
    faults = [finding.text for finding in pasted.findings if finding.level in ("error", "unread")]
    return " ".join(faults) or "The book's techniques need a character to learn them."


@api.post("techniques/paste/")
def keep_post(request: PlayerRequest, body: Keeping) -> Kept:
    """Keep the techniques of a forum post."""
    character = None if body.character is None else _editable(request, body.character)
    body.game = character.game if character else body.game
    found = dict(enumerate(body.read().techniques))
    take = {n for n, pasted in found.items() if not pasted.doubtful} if body.take is None else set(body.take)
    if take - found.keys():
        raise Denied(f"The post holds {len(found)} techniques, counted from 0.", "take")
    kept = pasting.keep(chosen=[found[n] for n in sorted(take)], by=request.user, character=character)
    kept.refusals += [
        f"{pasted.name or f'Technique {n}'} was left out. {_faults(pasted)}"
        for n, pasted in found.items()
        if (not (pasted.text or (character and pasted.premade)) if n in take else body.take is None)
    ]
    return shown(Kept, kept)


@api.get("characters/<int:character_id>/forum/")
def copy_sheet(request: HttpRequest, character_id: int, query: Dialect) -> Copy:
    """The sheet as BBCode or Discord Markdown."""
    load_builds([character := readable(request, character_id)])
    return Copy(forum.sheet(character, DIALECTS[query.dialect]))


@api.get("characters/<int:character_id>/slots/<int:slot_id>/forum/")
def copy_technique(request: HttpRequest, character_id: int, slot_id: int, query: Dialect) -> Copy:
    """A custom technique as BBCode or Discord Markdown."""
    load_builds([character := readable(request, character_id)])
    for row in rows(character, private=may_edit(request.user, character)):
        if row.slot.pk == slot_id and row.text:
            return Copy(DIALECTS[query.dialect].technique(row.text))
    raise Http404


@api.get("drafts/<int:draft_id>/forum/")
def copy_draft(request: PlayerRequest, draft_id: int, query: Dialect) -> Copy:
    """A draft as BBCode or Discord Markdown."""
    return Copy(DIALECTS[query.dialect].technique(Text.written(own_draft(request, draft_id))))
