from datetime import datetime

from msgspec import UNSET, Struct, UnsetType

from dragonworld.world.models.accounts import Topic
from dragonworld.world.rest import Body, Id, Page, Paging, Section, given, page_of, shown
from dragonworld.world.roles import PlayerRequest
from dragonworld.world.services import notices, tokens

api = Section("Account", "Who you are, your inbox and your tokens.")


class Me(Struct):
    id: int
    username: str
    is_gm: bool


class Notice(Struct):
    id: int
    topic: Topic
    text: str
    url: str
    created_at: datetime
    read: bool


class NoticeFilter(Paging):
    read: bool | UnsetType = UNSET
    topic: Topic | UnsetType = UNSET


class ReadNotices(Body):
    through: Id


class Token(Struct):
    id: int
    name: str
    hint: str
    created_at: datetime
    used_at: datetime | None


@api.get("me/")
def get_me(request: PlayerRequest) -> Me:
    """Whose token this is."""
    return shown(Me, request.user)


@api.get("me/inbox/")
def list_notices(request: PlayerRequest, query: NoticeFilter) -> Page[Notice]:
    """Your inbox, newest first."""
    found = request.user.notices.filter(**given(query, but=Paging.__struct_fields__))
    return page_of(request, query, found.order_by("-id"), Notice)


@api.post("me/inbox/read/")
def read_notices(request: PlayerRequest, body: ReadNotices) -> None:
    """Mark every notice up to an id as read."""
    notices.mark_read(user=request.user, through=body.through)


@api.get("me/tokens/")
def list_tokens(request: PlayerRequest, query: Paging) -> Page[Token]:
    """Your tokens, without their secrets.

    They are made on the site alone, so that a token which has leaked cannot make another.
    """
    return page_of(request, query, request.user.api_tokens.order_by("-id"), Token)


@api.delete("me/tokens/<int:token_id>/")
def revoke_token(request: PlayerRequest, token_id: int) -> None:
    """Revoke one of your tokens."""
    tokens.revoke(user=request.user, token_id=token_id)
