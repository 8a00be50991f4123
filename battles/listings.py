"""Lists of fights: those to watch, and those that wait on someone."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet

from battles import records
from battles.models import Fight, Participant
from dragonworld.rules.moves import GM
from dragonworld.world.models import User

MOST_OPEN = 20  # of one person's fights on Home
OPEN = (Fight.Status.INVITING, Fight.Status.LIVE)


def public(*, status: str, user: User | None = None, character_id: int | None = None) -> QuerySet[Fight]:
    """Newest first. With a user or a character, only the fights that they are in."""
    fights = Fight.objects.exclude(kind=Fight.Kind.PRACTICE).filter(status=status)
    places = Participant.objects.exclude(status=Participant.Status.OUT)
    if user:
        fights = fights.filter(pk__in=places.filter(user=user).values("fight"))
    if character_id is not None:
        fights = fights.filter(pk__in=places.filter(character_id=character_id).values("fight"))
    return fights.order_by("-pk")


@dataclass(frozen=True)
class Duty:
    """An open fight as Home shows it. `asks` is empty if it waits on someone else."""

    fight: Fight
    asks: str
    waits_on: str = ""


def duties(user: User) -> list[Duty]:
    """A person's open fights, those that wait on them first, by deadline."""
    places = Participant.objects.filter(fight=OuterRef("pk"), bot="").exclude(status=Participant.Status.OUT)
    theirs = Q(user=user) | Q(is_npc=True) if user.is_gm else Q(user=user)
    due = Q(Exists(places.filter(theirs).filter(Q(entrant=OuterRef("waiting_for")) | Q(status="invited"))))
    if user.is_gm:
        due |= Q(kind=Fight.Kind.REAL) & (Q(waiting_for=GM) | Q(Exists(places.filter(status="asking"))))
    fights = list(
        Fight.objects.filter(due | Q(Exists(places.filter(theirs))), status__in=OPEN)
        .exclude(kind=Fight.Kind.PRACTICE)
        .defer("house")
        .order_by(ExpressionWrapper(due, BooleanField()).desc(), F("deadline").asc(nulls_last=True), "-pk")[
            :MOST_OPEN
        ]
    )
    lineups: dict[int, list[Participant]] = {fight.pk: [] for fight in fights}
    for place in Participant.objects.filter(fight__in=lineups).defer("sheet"):
        lineups[place.fight_id].append(place)
    return sorted((duty_in(fight, lineups[fight.pk], user) for fight in fights), key=lambda d: not d.asks)


def duty_in(fight: Fight, places: Sequence[Participant], user: User) -> Duty:
    mine = {place.entrant for place in places if place.answers_to(user) and not place.bot}
    if fight.status == Fight.Status.INVITING:
        invited = [place for place in places if place.status == Participant.Status.INVITED]
        asks = "Answer the invitation" if any(place.entrant in mine for place in invited) else ""
        return Duty(fight, asks, ", ".join(place.name for place in invited))
    head = records.decode(records.inflate(fight.head, records.inflate(fight.opening)))
    waits_on = next((place.name for place in places if place.entrant == fight.waiting_for), "a referee")
    joining = any(place.status == Participant.Status.ASKING and place.entrant not in mine for place in places)
    if fight.waiting_for in mine:
        return Duty(fight, f"Your move, {waits_on}")
    if head.motion and mine.intersection(head.motion.needs):
        return Duty(fight, "Answer a request")
    if fight.waiting_for == GM and not (head.pending and head.pending.entrant in mine):
        return Duty(fight, "Confirm a proposal" if head.pending else "A value needs settling")
    if joining and (user.is_gm or fight.kind == Fight.Kind.SPAR):
        return Duty(fight, "Someone asks to join")
    return Duty(fight, "", waits_on)
