from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import Http404
from msgspec import UNSET, Meta, Struct, UnsetType

from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.server.queries import compiled
from dragonworld.world.api.shapes import Stat
from dragonworld.world.errors import Denied
from dragonworld.world.rest import Answers, Body, Page, Paging, Section, answers_to, given, page_of, shown
from dragonworld.world.roles import PlayerRequest
from techniques.forum.findings import Finding
from techniques.forum.reading import Post, read_post
from techniques.models import Technique
from techniques.services import drafts
from techniques.texts import Text, text_of

api = Section("Drafts", "Custom techniques that no character holds yet, built or pasted from a forum.")


class CustomTechnique(Struct):
    game: str
    name: str
    description: str
    build: Annotated[dict[str, Any], Meta(description="Answers to the game's `technique_asks`.")]
    stats: list[Stat]


class Draft(Struct):
    id: int
    technique: CustomTechnique


class Writing(Body):
    name: str
    description: str = ""
    build: Answers = {}

    def text(self, game: str) -> Text:
        asks = games()[game].technique_asks if game in games() else ()
        return text_of(game, self.name, self.description, answers_to(asks, self.build))


class NewDraft(Writing):
    game: str = DEFAULT_GAME


class DraftFilter(Paging):
    game: str | UnsetType = UNSET


class ForumPost(Body):
    post: Annotated[str, Meta(description="BBCode, Discord Markdown, or text copied from the page.")]
    game: str = DEFAULT_GAME

    def read(self) -> Post:
        if self.game not in games() or not games()[self.game].technique_asks:
            raise Denied("That game has no custom techniques.", "game")
        return read_post(self.post, self.game)


class PastedTechnique(Struct):
    name: str
    text: Annotated[CustomTechnique | None, Meta(description="With the rules' numbers, if it is legal.")]
    premade: Annotated[str, Meta(description="Its slug, if it is one of the book's.")]
    findings: list[Finding]
    correct: bool
    doubtful: bool


class Reading(Struct):
    techniques: list[PastedTechnique]
    skipped: list[str]


def _draft(draft: Technique) -> Draft:
    return Draft(draft.pk, shown(CustomTechnique, Text.written(draft)))


@compiled
def _owned(pk: int, owner_id: int) -> QuerySet[Technique]:
    return Technique.objects.filter(pk=pk, owner=owner_id, is_draft=True)


def own_draft(request: PlayerRequest, draft_id: int) -> Technique:
    for draft in _owned(draft_id, request.user.pk):
        return draft
    raise Http404


@api.post("techniques/preview/")
def preview_technique(request: PlayerRequest, body: NewDraft) -> CustomTechnique:
    """A build's numbers, or why it is illegal. Nothing is saved."""
    return shown(CustomTechnique, body.text(body.game))


@api.post("techniques/check/")
def check_post(request: PlayerRequest, body: ForumPost) -> Reading:
    """Read a forum post, and say where it disagrees with the rules. Nothing is saved."""
    return shown(Reading, body.read())


@api.get("drafts/")
def list_drafts(request: PlayerRequest, query: DraftFilter) -> Page[Draft]:
    """Your drafts, newest first."""
    found = drafts.drafts_of(request.user).filter(**given(query, but=Paging.__struct_fields__))
    return page_of(request, query, found.order_by("-pk"), _draft)


@api.post("drafts/", creates=True)
def save_draft(request: PlayerRequest, body: NewDraft) -> Draft:
    """Keep a draft."""
    return _draft(drafts.save(by=request.user, text=body.text(body.game)))


@api.get("drafts/<int:draft_id>/")
def get_draft(request: PlayerRequest, draft_id: int) -> Draft:
    """One of your drafts."""
    return _draft(own_draft(request, draft_id))


@api.put("drafts/<int:draft_id>/")
def rewrite_draft(request: PlayerRequest, draft_id: int, body: Writing) -> Draft:
    """Rewrite a draft."""
    draft = own_draft(request, draft_id)
    return _draft(drafts.save(by=request.user, text=body.text(draft.game), draft=draft))


@api.delete("drafts/<int:draft_id>/")
def delete_draft(request: PlayerRequest, draft_id: int) -> None:
    """Delete a draft."""
    drafts.delete(draft=own_draft(request, draft_id), by=request.user)
