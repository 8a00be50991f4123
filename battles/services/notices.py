"""What a fight tells people through their inbox."""

from collections.abc import Iterable

from battles.actors import Seat
from battles.models import Fight, Participant
from battles.scene import Scene
from dragonworld.rules.moves import GM
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.notices import notify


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
    ids = {place.user_id for place in people if not place.is_npc} - {None, but}
    users = list(User.objects.filter(pk__in=ids, is_active=True))
    if gms or any(place.is_npc for place in people):
        users += User.objects.filter(is_gm=True, is_active=True).exclude(pk__in=(ids | {but}) - {None})
    for user in users:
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
    if fight.waiting_for == GM:
        tell(scene, [], "a referee's word is needed.", gms=fight.kind == Fight.Kind.REAL)
    else:
        seat = scene.seats[fight.waiting_for]
        tell(scene, [seat], f"it is {seat.name}'s move.")
