"""What follows a death: judgement, and the way back."""

from django.db import transaction

from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from sheets.models import Character, Life
from sheets.services import asking, ledger, locks, travel
from sheets.whereabouts import fates, is_visiting, place_of
from techniques.kinds import Kind, register
from techniques.models import Submission


@transaction.atomic
def move_on(*, character: Character, by: User, destination: Location) -> None:
    """Enter the Afterlife after a death, or go back to it after a visit to the living."""
    character = locks.playing(character=character, by=by)
    locks.require_in_world(character)
    if character.life == Life.DEAD and place_of(character) == destination:
        return
    if character.life != Life.SLAIN and not is_visiting(character):
        raise Denied(f"{character} is not on the way to the Afterlife.")
    if destination not in (allowed := fates(character)):
        places = " or ".join(place.name for place in allowed)
        raise Denied(f"A soul judged {character.get_alignment_display()} goes to {places}.", "destination")
    with ledger.Books(ledger.Cause(by=by)) as books:
        books.set(character, life=Life.DEAD)
        travel.arrive(books, character, destination, f"Entered the Afterlife at {destination}")


@transaction.atomic
def ask_to_return(*, character: Character, by: User, destination: Location, note: str) -> Submission:
    """The means, such as a friend's wish, are the story's, so a GM judges them."""
    character = travel.acting(character, by)
    _check_return(character, destination)
    if not note.strip():
        raise Denied("Say what brings them back.", "note")
    return asking.ask(
        kind=RETURN,
        character=character,
        by=by,
        wish="return to life",
        data={"to": destination.pk},
        facts=[("From", place_of(character).name), ("To", destination.name)],
        note=note,
    )


def _check_return(character: Character, destination: Location | None) -> Location:
    if character.life != Life.DEAD:
        raise Denied(f"{character} is not in the Afterlife's keeping.")
    if not destination or destination.realm != Location.Realm.UNIVERSE:
        raise Denied("Choose a location in the living Universe.", "destination")
    return destination


def _approve_return(submission: Submission) -> None:
    with asking.granted(submission) as (books, character):
        destination = _check_return(character, Location.objects.filter(pk=submission.data["to"]).first())
        books.set(character, life=Life.ALIVE)
        travel.arrive(books, character, destination, f"Returned to life at {destination}")


RETURN = register(Kind("return-to-life", "Return to life", _approve_return, asking.facts, asks=asking.PRICE))
