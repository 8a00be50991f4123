"""Custom techniques that no character holds yet."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from dragonworld.server.queries import among, compiled
from dragonworld.server.rows import insert
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.services import accounts
from techniques.models import Technique
from techniques.texts import Text

MOST_DRAFTS = 200  # for each player
FULL = f"You already have {MOST_DRAFTS} drafts. Delete some first."


def drafts_of(user: User) -> QuerySet[Technique]:
    return Technique.objects.filter(owner=user, is_draft=True)


@compiled
def games_of(owner_id: int) -> QuerySet[Technique, str]:
    """The game of each of a player's drafts."""
    return Technique.objects.filter(owner=owner_id, is_draft=True).values_list("game", flat=True)


@transaction.atomic
def save(*, by: User, text: Text, draft: Technique | None = None) -> Technique:
    """Keep a draft, or rewrite one. Saving the same thing twice keeps it once."""
    if draft:
        draft = take(draft=draft, by=by, game=text.game)
        Technique.objects.filter(pk=draft.pk).update(**text.fields)
        draft.refresh_from_db()
        return draft
    if not (kept := save_all(by=by, texts=[text])[0]):
        raise Denied(FULL)
    return kept


@transaction.atomic
def save_all(*, by: User, texts: Sequence[Text]) -> list[Technique | None]:
    """A draft for each text, or None for those that there is no room for."""
    accounts.hold(by)
    room = MOST_DRAFTS - len(games_of(by.pk))
    known = list(drafts_of(by).filter(name__in=[text.name for text in texts]))
    saved: list[Technique | None] = []
    for text in texts:
        draft = next((draft for draft in known if Text.written(draft) == text), None)
        if not draft and room > 0:
            known.append(draft := Technique(owner=by, **text.fields))
            room -= 1
        saved.append(draft)
    insert([draft for draft in known if not draft.pk])
    return saved


@transaction.atomic
def delete(*, draft: Technique, by: User) -> None:
    take(draft=draft, by=by, game=draft.game).delete()


@compiled
def held(owner_id: int, ids: list[int]) -> QuerySet[Technique]:
    """Those of these that are still this person's drafts, locked until the transaction ends."""
    return Technique.objects.filter(pk__in=among(ids), owner=owner_id, is_draft=True).select_for_update()


def take(*, draft: Technique, by: User, game: str) -> Technique:
    """Lock this person's draft."""
    if draft.owner_id != by.pk:
        raise Forbidden("That is not your draft.")
    if draft.game != game:
        raise Denied(f"{draft} belongs to another game.")
    for locked in held(by.pk, [draft.pk]):
        return locked
    raise Denied(f"{draft} is no longer a draft.")
