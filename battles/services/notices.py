"""What a fight tells people through their inbox."""

from collections.abc import Iterable

from django.db.models import Q

from battles.actors import Seat
from battles.models import Fight, Participant
from battles.scene import Scene
from dragonworld.rules.moves import GM
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.notices import mark_read, notify


def tell_players(
    fight: Fight,
    places: Iterable[Seat | Participant],
    text: str,
    *,
    topic: Topic,
    but: int | None = None,
    key: str = "",
    gms: bool = False,
) -> None:
    """Tell whoever plays these fighters, or every GM for an NPC. A notice replaces the last of its key."""
    if fight.kind == Fight.Kind.PRACTICE:
        return
    people = [place for place in places if not place.bot]
    whom = Q(pk__in=[place.user_id for place in people if place.user_id and not place.is_npc])
    if gms or any(place.is_npc for place in people):
        whom |= Q(is_gm=True)
    for user in User.objects.filter(whom, is_active=True).exclude(pk=but or 0):
        notify(
            user=user,
            topic=topic,
            text=text,
            url=fight.get_absolute_url(),
            key=key and f"{key} {fight.pk}",
            renew=bool(key),
            public=True,
            thread=fight.discord_thread,
        )


def tell(scene: Scene, seats: Iterable[Seat], text: str, *, gms: bool = False) -> None:
    """Say that the fight wants something of these fighters' players."""
    fight = scene.fight
    text = f"{fight.title}: {text}"
    tell_players(fight, seats, text, topic=Topic.TURN, but=scene.actor.user_id, key="turn", gms=gms)


def next_up(scene: Scene) -> None:
    fight = scene.fight
    if scene.actor.user and fight.kind != Fight.Kind.PRACTICE:
        mark_read(user=scene.actor.user, url=fight.get_absolute_url())
    if fight.waiting_for == GM:
        if fight.kind == Fight.Kind.REAL:
            tell(scene, [], "a referee's word is needed.", gms=True)
    elif not scene.plays(fight.waiting_for):
        seat = scene.seats[fight.waiting_for]
        tell(scene, [seat], f"it is {seat.name}'s move.")
