"""Journeys and other timed Activities, and hiding from those who would follow."""

from django.db import transaction

from dragonworld.rules.asks import Number
from dragonworld.world.calendar import quarter_name
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from sheets import senses
from sheets.entrants import load_builds
from sheets.loading import activity_of
from sheets.models import Activity, Character
from sheets.services import asking, ledger, locks, slots
from sheets.whereabouts import barrier, place_of
from techniques.kinds import Kind, register
from techniques.models import Submission

MOST_QUARTERS = 40
LONGEST_ACTIVITY = 80


def acting(character: Character, by: User) -> Character:
    character = locks.playing(character=character, by=by)
    locks.require_able(character)
    return character


def arrive(
    books: ledger.Books, character: Character, place: Location, what: str, why: str | None = None
) -> None:
    """Put a locked character somewhere at once."""
    end_journey(books, character)
    books.set(character, location=place)
    books.note(character, what, why)


def end_journey(books: ledger.Books, character: Character) -> None:
    if (activity := activity_of(character)) and activity.destination_id:
        books.drop(activity)


@transaction.atomic
def set_out(*, character: Character, by: User, destination: Location, note: str = "") -> Submission | None:
    """Start a journey. Returns the request, if it has to wait for a GM."""
    character = acting(character, by)
    here = place_of(character)
    if destination == here:
        raise Denied(f"{character} is there already.", "destination")
    if why := barrier(character, here, destination):
        return asking.ask(
            kind=JOURNEY,
            character=character,
            by=by,
            wish=f"travel to {destination}",
            data={"from": here.pk, "to": destination.pk, "life": character.life},
            facts=[
                ("From", here.name),
                ("Traveller", f"{character.get_alignment_display()}, {character.get_life_display().lower()}"),
                ("Asked because", why),
            ],
            note=note,
        )
    with ledger.Books(ledger.Cause(by=by)) as books:
        _travel(books, character, destination, destination.journey)
    return None


def _travel(books: ledger.Books, character: Character, destination: Location, quarters: int) -> None:
    if quarters:
        journey = Activity(name=f"Travel to {destination}", quarters=quarters, destination=destination)
        _start(books, character, journey)
    else:
        arrive(books, character, destination, f"Went to {destination}")


def _approve_journey(submission: Submission) -> None:
    asked = submission.data
    with asking.granted(submission) as (books, character):
        locks.require_able(character)
        destination = Location.objects.filter(pk=asked["to"]).first()
        # A request made in life must not carry a dead character to where they can be lost for good.
        if not destination or (place_of(character).pk, character.life) != (asked["from"], asked["life"]):
            raise Denied(f"Things have changed for {character} since this was asked.")
        _travel(books, character, destination, submission.terms["quarters"])


TIME = Number(name="quarters", label="Quarters that it takes", least=0, most=MOST_QUARTERS, default=1)
JOURNEY = register(Kind("journey", "Journey", _approve_journey, asking.facts, asks=[TIME, *asking.PRICE]))


@transaction.atomic
def begin_activity(*, character: Character, by: User, name: str, quarters: int) -> None:
    character, name = acting(character, by), " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_ACTIVITY or "\0" in name:
        raise Denied(f"Name the Activity in at most {LONGEST_ACTIVITY} characters.", "name")
    if not 1 <= quarters <= MOST_QUARTERS:
        raise Denied(f"An Activity takes from 1 to {MOST_QUARTERS} Quarters.", "quarters")
    with ledger.Books(ledger.Cause(by=by)) as books:
        _start(books, character, Activity(name=name, quarters=quarters))


def _start(books: ledger.Books, character: Character, activity: Activity) -> None:
    if busy := activity_of(character):
        if (busy.name, busy.quarters) == (activity.name, activity.quarters):
            return
        raise Denied(f"{character} is busy with “{busy}”. Finish that or give it up first.")
    activity.character, activity.ends_at = character, books.world.quarter + activity.quarters
    books.add(activity)
    books.note(character, f"Began “{activity}”, until {quarter_name(books.world, activity.ends_at)}")


@transaction.atomic
def give_up_activity(*, character: Character, by: User) -> None:
    """The time spent is lost, and a traveller is back where they set out. A GM may do this for anyone."""
    character = locks.editable(character=character, by=by)
    if activity := activity_of(character):
        activity.delete()
        ledger.note(character=character, what=f"Gave up “{activity}”", cause=ledger.Cause(by=by))
        slots.audit_if_gm(character, by, f"Ended {character}'s Activity “{activity}”")


def require_suppression(character: Character, field: str | None = None) -> None:
    if not slots.knows(character, slots.SUPPRESSION):
        raise Denied(f"{character} has not learned Ki Suppression.", field)


@transaction.atomic
def suppress(*, character: Character, by: User, power_level: int | None) -> None:
    """Choose what Ki Sense feels, and what a fight starts at. 0 hides them, and None lets go."""
    character = locks.lock(character)
    locks.require_player(character, by)
    locks.require_in_world(character)
    load_builds([character])
    if power_level is not None:
        require_suppression(character)
        if not 0 <= power_level <= (true := senses.power_of(character)[1]):
            raise Denied(f"Choose from 0 to {true:,}, the true Power Level.", "power_level")
    if power_level != character.suppressed_to:
        what = "Stopped suppressing" if power_level is None else f"Suppressed to {power_level:,}"
        with ledger.Books(ledger.Cause(by=by)) as books:
            books.set(character, suppressed_to=power_level)
            books.note(character, what)
