"""Who is acting or looking, and what that lets them do."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.crypto import get_random_string
from msgspec import Struct

from battles.models import Fight, Participant
from dragonworld.world.models import User

GUEST_KEY = "guest"


class Seat(Struct, frozen=True, array_like=True, gc=False):
    """What a command needs to know of a participant."""

    entrant: str
    name: str
    side: str
    user_id: int | None
    character_id: int | None
    is_npc: bool
    bot: str
    portrait: str | None

    @classmethod
    def of(cls, place: Participant) -> Seat:
        portrait = place.character.portrait_id if place.character else None
        return cls(
            place.entrant,
            place.name,
            place.side,
            place.user_id,
            place.character_id,
            place.is_npc,
            place.bot,
            portrait,
        )


@dataclass(frozen=True, slots=True)
class Actor:
    """A signed-in user, a visitor (with a token, if they have started a practice fight), or the bot."""

    user: User | None = None
    guest: str = ""
    is_bot: bool = False

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None

    @property
    def is_gm(self) -> bool:
        return bool(self.user and self.user.is_gm)

    def started(self, fight: Fight) -> bool:
        if fight.guest:
            return fight.guest == self.guest
        return self.user is not None and fight.created_by_id == self.user.pk

    def may_watch(self, fight: Fight) -> bool:
        return fight.kind != Fight.Kind.PRACTICE or self.is_bot or self.started(fight)

    def plays(self, fight: Fight, seat: Seat) -> bool:
        if self.is_bot or seat.bot:
            return self.is_bot and bool(seat.bot)
        if fight.kind == Fight.Kind.PRACTICE:
            return self.started(fight)
        return self.is_gm if seat.is_npc else self.user is not None and seat.user_id == self.user.pk


VISITOR = Actor()
BOT = Actor(is_bot=True)


def actor_of(request: HttpRequest, *, admit_guest: bool = False) -> Actor:
    """`admit_guest` gives a visitor the token by which they will own a practice fight."""
    user = request.user if request.user.is_authenticated else None
    if admit_guest and not user:
        request.session.setdefault(GUEST_KEY, get_random_string(32))
    return Actor(user, request.session.get(GUEST_KEY, ""))


def awaited(waiting_for: str, seats: Iterable[Seat] | Iterable[Participant]) -> str:
    """The name of whoever a fight is waiting for."""
    return next((seat.name for seat in seats if seat.entrant == waiting_for), "a referee")
