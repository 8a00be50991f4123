"""Lists of fights: those to watch, and those that wait on someone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet

from battles import records
from battles.actors import awaited
from battles.models import Fight, Participant
from dragonworld.rules.moves import GM
from dragonworld.server.queries import among, compiled
from dragonworld.world.models import User

MOST_OPEN = 20  # of one person's fights on Home
OPEN = (Fight.Status.INVITING, Fight.Status.LIVE)
UNDECIDED = Participant.objects.filter(won=None).order_by()  # which a long career does not add to


def public(*, status: str, user: User | None = None, character_id: int | None = None) -> QuerySet[Fight]:
    """Newest first. With a user or a character, only the fights that they are in."""
    fights = Fight.objects.exclude(kind=Fight.Kind.PRACTICE).filter(status=status)
    places = Participant.objects.all() if status == Fight.Status.FINISHED else UNDECIDED
    places = places.exclude(status=Participant.Status.OUT)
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


def open_fights(places: Q, *referred: QuerySet[Any]) -> QuerySet[Fight]:
    """The open fights with these places, and those `referred` by id. Whichever wait on them come first."""
    theirs = UNDECIDED.filter(places, bot="").exclude(status=Participant.Status.OUT)
    asked = Q(entrant=OuterRef("waiting_for")) | Q(status=Participant.Status.INVITED)
    due = Q(Exists(theirs.filter(asked, fight=OuterRef("pk"))))
    for ids in referred:
        due |= Q(pk__in=ids)
    fights = Fight.objects.filter(pk__in=theirs.values("fight").union(*referred), status__in=OPEN)
    order = (ExpressionWrapper(due, BooleanField()).desc(), F("deadline").asc(nulls_last=True), "-pk")
    return fights.exclude(kind=Fight.Kind.PRACTICE).defer("house").order_by(*order)[:MOST_OPEN]


@compiled
def players_fights(user_id: int) -> QuerySet[Fight]:
    return open_fights(Q(user=user_id))


@compiled
def gms_fights(user_id: int) -> QuerySet[Fight]:
    questions = Fight.objects.filter(kind=Fight.Kind.REAL, status=Fight.Status.LIVE, waiting_for=GM)
    joins = UNDECIDED.filter(status=Participant.Status.ASKING, fight__kind=Fight.Kind.REAL)
    return open_fights(Q(user=user_id) | Q(is_npc=True), questions.values("pk"), joins.values("fight"))


@compiled
def places_in(fight_ids: list[int]) -> QuerySet[Participant]:
    return Participant.objects.filter(fight__in=among(fight_ids)).defer("sheet")


def duties(user: User) -> list[Duty]:
    """A person's open fights, those that wait on them first, by deadline."""
    fights = (gms_fights if user.is_gm else players_fights)(user.pk)
    lineups: dict[int, list[Participant]] = {fight.pk: [] for fight in fights}
    for place in places_in(list(lineups)) if fights else ():
        lineups[place.fight_id].append(place)
    return sorted((duty_in(fight, lineups[fight.pk], user) for fight in fights), key=lambda d: not d.asks)


def duty_in(fight: Fight, places: Sequence[Participant], user: User) -> Duty:
    mine = {place.entrant for place in places if place.answers_to(user) and not place.bot}
    if fight.status == Fight.Status.INVITING:
        invited = [place for place in places if place.status == Participant.Status.INVITED]
        asks = "Answer the invitation" if any(place.entrant in mine for place in invited) else ""
        return Duty(fight, asks, ", ".join(place.name for place in invited))
    head = records.decode(records.inflate(fight.head, records.inflate(fight.opening)))
    waits_on = awaited(fight.waiting_for, places)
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
