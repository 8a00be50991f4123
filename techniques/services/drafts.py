"""Custom techniques that no character holds yet."""

from django.db import transaction
from django.db.models import QuerySet

from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from techniques.models import Technique
from techniques.texts import Text

MOST_DRAFTS = 200  # for each player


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
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    if same := drafts_of(by).filter(**text.fields).first():
        return same
    if drafts_of(by).count() >= MOST_DRAFTS:
        raise Denied(f"You already have {MOST_DRAFTS} drafts. Delete some first.")
    return Technique.objects.create(owner=by, **text.fields)


@transaction.atomic
def delete(*, draft: Technique, by: User) -> None:
    take(draft=draft, by=by, game=draft.game).delete()


@compiled
def _held(pk: int) -> QuerySet[Technique]:
    return Technique.objects.filter(pk=pk, is_draft=True).select_for_update()


def take(*, draft: Technique, by: User, game: str) -> Technique:
    """Lock this person's draft until the transaction ends."""
    if draft.owner_id != by.pk:
        raise Forbidden("That is not your draft.")
    if draft.game != game:
        raise Denied(f"{draft} belongs to another game.")
    for locked in _held(draft.pk):
        return locked
    raise Denied(f"{draft} is no longer a draft.")
