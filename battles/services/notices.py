"""What a fight tells people: through their inbox, and in the Discord channel."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from battles.actors import Seat
from battles.models import Entry, Fight, Participant
from battles.scene import Scene
from battles.watching import posts, turns
from dragonworld.rules.moves import GM
from dragonworld.server.queries import among, compiled
from dragonworld.world.markup import discord_text
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import outbox
from dragonworld.world.services.notices import mark_read, notify


def reachable(whom: Q) -> QuerySet[User]:
    fields = ("email", "is_active", "discord_id", "discord_topics", "email_topics")
    return User.objects.filter(whom, is_active=True).only(*fields)


@compiled
def players(ids: list[int]) -> QuerySet[User]:
    return reachable(Q(pk__in=among(ids)))


@compiled
def players_and_gms(ids: list[int]) -> QuerySet[User]:
    return reachable(Q(pk__in=among(ids)) | Q(is_gm=True))


def players_of(places: Iterable[Seat | Participant], *, gms: bool, but: int | None) -> list[User]:
    """Whoever plays these fighters: every GM for an NPC, and nobody for the bot."""
    people = [place for place in places if not place.bot]
    ids = [place.user_id for place in people if place.user_id and place.user_id != but and not place.is_npc]
    if gms or any(place.is_npc for place in people):
        return [user for user in players_and_gms(ids) if user.pk != but]
    return players(ids) if ids else []


def inform(fight: Fight, users: Iterable[User], text: str, topic: Topic, key: str) -> None:
    """A notice replaces the last of its key."""
    url, key = fight.get_absolute_url(), key and f"{key} {fight.pk}"
    for user in users:
        notify(user=user, topic=topic, text=text, url=url, key=key, renew=bool(key), ping=False)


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
    """Tell these fighters' players, and the channel once. A prompt is posted only if it pings somebody."""
    places = list(places)
    if fight.kind == Fight.Kind.PRACTICE or not (places or gms):
        return
    users = players_of(places, gms=gms, but=but)
    inform(fight, users, text, topic, key)
    if topic != Topic.TURN or any(outbox.wants_ping(user, topic) for user in users):
        due = posts.due(fight) if topic in (Topic.TURN, Topic.DEADLINE) else ""
        said = f"{discord_text(text)}{due} {posts.link(fight, unfurled=topic == Topic.RESULT)}"
        outbox.post(text=said, thread=fight.discord_thread, ping=users, topic=topic)


def tell(scene: Scene, seats: Iterable[Seat], text: str, *, gms: bool = False) -> None:
    """Say that the fight wants something of these fighters' players."""
    fight = scene.fight
    text = f"{fight.title}: {text}"
    tell_players(fight, seats, text, topic=Topic.TURN, but=scene.actor.user_id, key="turn", gms=gms)


def announce(scene: Scene, waited_for: str) -> None:
    """After the scene's new entries are saved: post the turns that they end, and tell whoever is next."""
    fight = scene.fight
    if fight.kind == Fight.Kind.PRACTICE or not scene.is_live:
        return
    turned = not scene.prompt or any(
        line.kind == Entry.Kind.REWIND or turns.opens_turn(line) for line in scene.added
    )
    handed_over = bool(scene.prompt) and fight.waiting_for != waited_for
    post = posts.finished_turns(scene) if turned and outbox.connected() else ""
    if not (post or handed_over):
        return
    if handed_over and scene.actor.user:
        mark_read(user=scene.actor.user, url=fight.get_absolute_url())
    seat = scene.seats.get(fight.waiting_for)
    seats = [seat] if seat and not scene.plays(seat.entrant) else []
    gms = fight.waiting_for == GM and fight.kind == Fight.Kind.REAL
    if fight.waiting_for == GM and not gms:  # in a spar, the players settle it between them
        seats = list(scene.seats.values())
    text = f"it is {seat.name}'s move." if seat else "a referee's word is needed."
    if post:
        users = players_of(seats, gms=gms, but=scene.actor.user_id)
        inform(fight, users, f"{fight.title}: {text}", Topic.TURN, "turn")
        outbox.post(text=post, thread=fight.discord_thread, ping=users)
    else:
        tell(scene, seats, text, gms=gms)
