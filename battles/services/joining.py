"""Late joins (R20). A GM admits a fighter to a real fight; to a spar, an opposing player may too."""

from collections.abc import Iterable

from django.db.models import QuerySet

from battles import store
from battles.actors import Actor, Seat
from battles.models import Entry, Fight, Participant
from battles.scene import Scene
from battles.services import challenges, notices, starting
from battles.services.sitting import play, sitting
from dragonworld.rules.moves import GM, JOIN, Command
from dragonworld.rules.ruleset import MOST_FIGHTERS
from dragonworld.server.queries import among, compiled
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.audit import audit
from dragonworld.world.services.limits import limit
from sheets.access import may_play
from sheets.models import Character
from sheets.services import locks

Status = Participant.Status
REQUESTS_AN_HOUR = 30


def new_place(scene: Scene, character: Character, side: str) -> Participant:
    fight = scene.fight
    if fight.kind == Fight.Kind.PRACTICE:
        raise Denied("This fight cannot be joined.")
    if side not in starting.SIDES:
        raise Denied(f"The sides are {', '.join(starting.SIDES)}.", "side")
    others = challenges.places_in(fight.pk)
    if any(other.character_id == character.pk and other.status != Status.OUT for other in others):
        raise Denied(f"{character} is in this fight, or has asked to be.", "character")
    check_room(scene)
    return starting.place_for(character, side, others)


def check_room(scene: Scene) -> None:
    if len(scene.seats) >= MOST_FIGHTERS:
        raise Denied(f"A fight takes at most {MOST_FIGHTERS} characters.")


@compiled
def _realms(character_ids: list[int]) -> QuerySet[Character, str]:
    return Character.objects.filter(pk__in=among(character_ids)).values_list("location__realm", flat=True)


def check_latecomer(scene: Scene, place: Participant) -> Character:
    [character] = challenges.check_fighters(scene.fight, [place])
    if scene.fight.kind == Fight.Kind.REAL:
        challenges.check_realms(_realms([character.pk, *scene.character_ids]))
    return character


def ask(*, fight_id: int, by: User, character: Character, side: str) -> Participant:
    if not may_play(by, character):
        raise Forbidden("That is not your character.")
    limit(what="requests to join", who=by.pk, most=REQUESTS_AN_HOUR, seconds=3600)
    with sitting(fight_id, Actor(by), None, outsider=True) as scene:
        place = new_place(scene, character, side)
        check_latecomer(scene, place)
        place.status = Status.ASKING
        store.save_places(scene.fight, [place])
        scene.note(f"{place.name} would like to join the {side} side.", decides=False)
        real = scene.fight.kind == Fight.Kind.REAL
        rivals = [] if real else [seat for seat in scene.seats.values() if seat.side != side]
        text = f"{place.name} asks to join {scene.fight.title}, on the {side} side."
        notices.tell_players(
            scene.fight,
            rivals,
            text,
            topic=Topic.CHALLENGE,
            but=by.pk,
            subject=f"join {place.entrant}",
            gms=real,
        )
    return place


def asking(scene: Scene) -> list[Participant]:
    return [place for place in challenges.places_in(scene.fight.pk) if place.status == Status.ASKING]


def concerning(scene: Scene) -> list[Participant]:
    """The requests that the actor is shown: all if they take part, and otherwise their own."""
    user_id = scene.actor.user_id
    if user_id is None or not scene.is_live or scene.fight.kind == Fight.Kind.PRACTICE:
        return []
    return [place for place in asking(scene) if scene.takes_part or place.user_id == user_id]


def may_admit(scene: Scene, place: Participant) -> bool:
    if scene.actor.is_gm:
        return True
    own = place.user_id == scene.actor.user_id
    alone = len(scene.mine) == len(scene.seats)
    opposes = any(seat.side != place.side for seat in scene.mine)
    return scene.fight.kind == Fight.Kind.SPAR and opposes and (alone or not own)


def respond(*, fight_id: int, by: User, entrant: str, agree: bool) -> Scene:
    """Let a latecomer in or turn them away. Their own player may withdraw."""
    with sitting(fight_id, Actor(by), None, outsider=True) as scene:
        fight, real = scene.fight, scene.fight.kind == Fight.Kind.REAL
        place = next((place for place in asking(scene) if place.entrant == entrant), None)
        if place is None:
            raise Denied("That request has been answered already.")
        withdrawn = not agree and place.user_id == by.pk
        if not (withdrawn or may_admit(scene, place)):
            raise Forbidden(
                f"{'A GM' if real else 'An opposing player or a GM'} decides who joins this fight."
            )
        if agree:
            bring_in(scene, place, kind=Entry.Kind.GM if by.is_gm else Entry.Kind.MOVE)
        else:
            fight.participants.filter(pk=place.pk).update(status=Status.OUT)
            scene.note(f"{place.name} {'withdraws' if withdrawn else 'is turned away'}.", decides=False)
        notices.withdraw(fight, scene.seats.values(), f"join {entrant}", gms=real)
        text = f"{place.name} was {'let into' if agree else 'turned away from'} {fight.title}"
        if not withdrawn:
            notices.tell_players(fight, [place], f"{text}.", topic=Topic.CHALLENGE, but=by.pk)
        if by.is_gm and not withdrawn:
            owners = [place.user_id, *(seat.user_id for seat in scene.seats.values())]
            audit(by=by, action=text, url=fight.get_absolute_url(), owners=owners)
    return scene


def bring_in(scene: Scene, place: Participant, *, kind: int, remark: str = "") -> None:
    fight = scene.fight
    check_room(scene)
    challenges.lock_characters([place])
    character = check_latecomer(scene, place)
    if fight.kind == Fight.Kind.REAL:
        locks.enter_fight(characters=[character], fight_id=fight.pk)
    starting.freeze(place, character, fight.kind)
    place.status, place.joined_at = Status.IN, fight.number + 1
    store.save_places(fight, [place])
    play(scene, Command(GM, JOIN, entrant=place.as_entrant()), kind=kind, entrant=GM, remark=remark)
    reseat(scene, [*scene.seats.values(), Seat.of(place)])


def reseat(scene: Scene, seats: Iterable[Seat]) -> None:
    scene.seat(seats)
    scene.fight.title = starting.title_of(scene.seats.values())
