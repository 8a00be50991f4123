"""What a fight tells people, through their inbox and in the Discord channel, and what it takes back.

A notice that can stop being true has a subject. A person has one notice of each subject for a fight.
"""

from collections.abc import Iterable

from battles.actors import Seat
from battles.models import Entry, Fight, Participant
from battles.records import Proposal
from battles.scene import Scene
from battles.watching import posts, turns
from dragonworld.rules.moves import GM
from dragonworld.world.markup import discord_text
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import notices, outbox
from dragonworld.world.services.notices import Audience

Places = Iterable[Seat | Participant]


def key_of(fight: Fight, subject: str) -> str:
    return subject and f"{subject} {fight.pk}"


def players_of(places: Places, *, gms: bool, but: int | None = None) -> Audience:
    """Whoever plays these fighters: every GM for an NPC, and nobody for the bot."""
    people = [place for place in places if not place.bot]
    ids = [place.user_id for place in people if place.user_id and not place.is_npc]
    return Audience(ids, gms or any(place.is_npc for place in people), but)


def inform(fight: Fight, whom: Audience, text: str, topic: Topic, subject: str, url: str = "") -> list[User]:
    url, key = url or fight.get_absolute_url(), key_of(fight, subject)
    return notices.inform(whom, topic=topic, text=text, url=url, key=key, renew=True)


def withdraw(fight: Fight, places: Places, *subjects: str, gms: bool = False) -> None:
    """From the inboxes of these fighters' players, and of the GMs, who answer for NPCs and the bot too."""
    if fight.kind != Fight.Kind.PRACTICE:
        whom = players_of(places := list(places), gms=gms or any(place.bot for place in places))
        notices.withdraw(whom, (key_of(fight, subject) for subject in subjects))


def tell_players(
    fight: Fight,
    places: Places,
    text: str,
    *,
    topic: Topic,
    but: int | None = None,
    subject: str = "",
    gms: bool = False,
) -> None:
    """Tell these fighters' players, and the channel once. A prompt is posted only if it pings somebody."""
    places = list(places)
    if fight.kind == Fight.Kind.PRACTICE or not (places or gms):
        return
    pinged = inform(fight, players_of(places, gms=gms, but=but), text, topic, subject)
    if topic != Topic.TURN or pinged:
        due = posts.due(fight) if subject in ("turn", "clock") else ""
        said = f"{discord_text(text)}{due} {posts.link(fight, unfurled=topic == Topic.RESULT)}"
        outbox.post(text=said, thread=fight.discord_thread, ping=pinged, topic=topic)


def tell(scene: Scene, seats: Iterable[Seat], text: str, subject: str, *, gms: bool = False) -> None:
    """Say that the fight wants something of these fighters' players, or has their answer."""
    fight, but = scene.fight, scene.actor.user_id
    tell_players(fight, seats, f"{fight.title}: {text}", topic=Topic.TURN, but=but, subject=subject, gms=gms)


def tell_result(scene: Scene, text: str) -> None:
    fight, but = scene.fight, scene.actor.user_id
    tell_players(fight, scene.seats.values(), text, topic=Topic.RESULT, but=but, subject="result")


def standing(scene: Scene) -> dict[str, object]:
    """By subject, what the fight's notices rest on. When that changes, they are out of date."""
    fight = scene.fight
    return {
        "invitation": fight.status == Fight.Status.INVITING,
        "turn": fight.waiting_for,
        "clock": fight.reminded and fight.deadline,
        "motion": bool(scene.motion),
        "proposal": isinstance(scene.pending, Proposal),
    }


def announce(scene: Scene, before: dict[str, object]) -> None:
    """Take back what the scene's new entries outdate, post the turns that they end, and tell who is next."""
    fight = scene.fight
    if fight.kind == Fight.Kind.PRACTICE:
        return
    now = standing(scene)
    outdated = [subject for subject, was in before.items() if was and was != now[subject]]
    withdraw(fight, scene.seats.values(), *outdated, gms=before.get("turn") == GM)
    if not scene.is_live:
        return
    turned = not scene.prompt or any(
        line.kind == Entry.Kind.REWIND or turns.opens_turn(line) for line in scene.added
    )
    post = posts.finished_turns(scene) if turned and outbox.connected() else ""
    if not post and fight.waiting_for in ("", before.get("turn")):
        return
    seat = scene.seats.get(fight.waiting_for)
    seats = [seat] if seat and not scene.plays(seat.entrant) else []
    gms = fight.waiting_for == GM and fight.kind == Fight.Kind.REAL
    if fight.waiting_for == GM and not gms:  # in a spar, the players settle it between them
        seats = list(scene.seats.values())
    text = f"it is {seat.name}'s move." if seat else "a referee's word is needed."
    if post:
        whom = players_of(seats, gms=gms, but=scene.actor.user_id)
        pinged = inform(fight, whom, f"{fight.title}: {text}", Topic.TURN, "turn")
        outbox.post(text=post, thread=fight.discord_thread, ping=pinged)
    else:
        tell(scene, seats, text, "turn", gms=gms)
