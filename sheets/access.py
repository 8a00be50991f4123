"""Who may see a sheet, and who may act for its character."""

from django.db.models import Q, QuerySet

from dragonworld.world.errors import Forbidden
from dragonworld.world.models import User
from dragonworld.world.roles import Anyone, is_gm
from sheets.models import GONE, Character, Life


def owns(user: Anyone, character: Character) -> bool:
    return character.owner_id is not None and character.owner_id == user.pk


def may_read(user: Anyone, character: Character) -> bool:
    return character.shared or may_edit(user, character)


def may_edit(user: Anyone, character: Character) -> bool:
    return owns(user, character) or is_gm(user)


def may_play(user: Anyone, character: Character) -> bool:
    """Players play their own characters, and GMs the NPCs."""
    return owns(user, character) or (character.is_npc and is_gm(user))


def require_ledger(user: Anyone, character: Character) -> None:
    """A ledger tells of other people too: a gain gives away the Power Level of whoever was beaten."""
    if not may_edit(user, character):
        raise Forbidden("Only its player and the GMs read a sheet's ledger.")


def existing() -> QuerySet[Character]:
    return Character.objects.exclude(life=Life.DELETED)


def in_the_world() -> QuerySet[Character]:
    """Everyone who can be met: no drafts, no templates, and nobody who has left for good."""
    return Character.objects.filter(is_draft=False, is_template=False).exclude(life__in=GONE)


def readable(user: Anyone) -> QuerySet[Character]:
    if is_gm(user):
        return existing()
    return existing().filter(Q(shared=True) | Q(owner=user) if isinstance(user, User) else Q(shared=True))


def matching(characters: QuerySet[Character], search: str) -> QuerySet[Character]:
    """Those with these words in their name, or whose player is so named."""
    if not search:
        return characters
    players = User.objects.filter(username__iexact=search)
    return characters.filter(Q(name__icontains=search) | Q(owner__in=players))


def editable(user: User) -> QuerySet[Character]:
    present = Character.objects.exclude(life__in=GONE)
    return present if is_gm(user) else present.filter(owner=user)


def playable(user: User) -> QuerySet[Character]:
    return in_the_world().filter(Q(owner=user) | Q(is_npc=True) if user.is_gm else Q(owner=user))
