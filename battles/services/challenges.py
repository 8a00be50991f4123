"""Challenges and invitations. A spar needs everyone's consent; a real Challenge only the attackers'."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles import store
from battles.actors import Actor
from battles.errors import Illegal
from battles.models import Fight, Participant
from battles.services import notices, starting
from dragonworld.rules.ruleset import MOST_FIGHTERS
from dragonworld.server.queries import among, compiled
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User, World
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import worlds
from dragonworld.world.services.audit import audit
from dragonworld.world.services.limits import limit
from dragonworld.world.services.outbox import read_thread
from sheets.access import in_the_world, may_play
from sheets.entrants import load_builds
from sheets.loading import load
from sheets.models import Character
from sheets.services import locks

Status = Participant.Status
CHALLENGES_AN_HOUR = 60
DOUBLE_CLICK = timedelta(seconds=10)


@compiled
def candidates(ids: list[int]) -> QuerySet[Character]:
    """Those of these characters who can be named in a line-up."""
    return in_the_world().filter(pk__in=among(ids))


def challenge(
    *,
    by: User,
    kind: str,
    lineup: Sequence[tuple[Character, str]],
    table_dice: bool = False,
    discord_thread: str = "",
) -> Fight:
    """`lineup` pairs characters with sides, and the first is the challenger. It starts at once if it can."""
    limit(what="challenges", who=by.pk, most=CHALLENGES_AN_HOUR, seconds=3600)
    check_lineup(world := worlds.current(), by, kind, lineup)
    if table_dice and kind == Fight.Kind.REAL and not by.is_gm:
        raise Denied("A Challenge starts on the site's dice. Ask for table dice in the fight.", "table_dice")
    sides = list(dict.fromkeys(side for _, side in lineup))
    lineup = sorted(lineup, key=lambda pair: sides.index(pair[1]))  # R20
    with transaction.atomic():
        places: list[Participant] = []
        characters = locks.lock_all(character for character, _ in lineup)
        for character, (_, side) in zip(characters, lineup, strict=True):
            place = starting.place_for(character, side, places)
            forced = kind == Fight.Kind.REAL and side != sides[0]
            willing = kind == Fight.Kind.SPAR and character.bot_level
            place.status = Status.IN if forced or willing or may_play(by, character) else Status.INVITED
            places.append(place)
        fight = Fight(
            game=lineup[0][0].game,
            kind=kind,
            title=starting.title_of(places),
            created_by=by,
            table_dice=table_dice,
            discord_thread=read_thread(discord_thread),
        )
        if twin := just_made(by, kind, places):
            return twin
        if invited := [place for place in places if place.status == Status.INVITED]:
            check_places(world, fight, places)
            store.create(fight)
            store.save_places(fight, places)
            text = f"{by} proposes a {fight.get_kind_display().lower()}: {fight.title}."
            notices.tell_players(fight, invited, text, topic=Topic.CHALLENGE, subject="invitation")
        else:
            start(world, fight, places, by)
        if by.is_gm and kind == Fight.Kind.REAL:
            owners = [place.user_id for place in places]
            audit(by=by, action=f"Set up {fight.title}", url=fight.get_absolute_url(), owners=owners)
    return fight


def check_lineup(world: World, by: User, kind: str, lineup: Sequence[tuple[Character, str]]) -> None:
    if kind not in (Fight.Kind.SPAR, Fight.Kind.REAL):
        raise Denied("Choose a friendly spar or a real Challenge.", "kind")
    if len({side for _, side in lineup}) < 2:
        raise Denied("A fight needs at least two sides.")
    if len(lineup) > MOST_FIGHTERS:
        raise Denied(f"A fight takes at most {MOST_FIGHTERS} characters.")
    if len({character.pk for character, _ in lineup}) < len(lineup):
        raise Denied("A character can only be in the line-up once.")
    if any(side not in starting.SIDES for _, side in lineup):
        raise Denied(f"The sides are {', '.join(starting.SIDES)}.")
    first = lineup[0][0]
    if not (may_play(by, first) or by.is_gm):
        raise Forbidden("The challenger must be one of your own characters.")
    if first.game not in world.games:
        raise Denied(f"This world no longer offers {first}'s game.")


@compiled
def _made_since(user_id: int, kind: str, since: datetime) -> QuerySet[Fight]:
    open_fights = Fight.objects.filter(status__in=[Fight.Status.INVITING, Fight.Status.LIVE])
    return open_fights.filter(created_by=user_id, kind=kind, created_at__gte=since)


def just_made(by: User, kind: str, places: Sequence[Participant]) -> Fight | None:
    """The same challenge, if a double click has made it already."""
    wanted = [(place.character_id, place.side) for place in places]
    recent = _made_since(by.pk, str(kind), timezone.now() - DOUBLE_CLICK)
    return next((f for f in recent if [(p.character_id, p.side) for p in places_in(f.pk)] == wanted), None)


@compiled
def _suspended(user_ids: list[int]) -> QuerySet[User, int]:
    return User.objects.filter(pk__in=among(user_ids), is_active=False).values_list("pk", flat=True)


def check_fighters(fight: Fight, places: Sequence[Participant]) -> list[Character]:
    """What any fight asks of its characters, at its start or later."""
    characters = [place.character for place in places if place.character]
    if len(characters) < len(places):
        raise Denied("One of the characters no longer exists.")
    away = _suspended([character.owner_id for character in characters if character.owner_id])
    for character in characters:
        locks.require_real(character)
        if character.game != fight.game:
            raise Denied(f"{character} belongs to another game.")
        if character.owner_id in away:
            raise Denied(f"{character}'s player is away from this world.")
        if fight.kind == Fight.Kind.REAL:
            locks.require_in_play(character)
            locks.require_moved_on(character)
    return characters


def check_places(world: World, fight: Fight, places: Sequence[Participant]) -> list[Character]:
    characters = check_fighters(fight, places)
    if fight.kind != Fight.Kind.REAL:
        return characters
    for place, character in zip(places, characters, strict=True):
        attacks = place.side == places[0].side
        through = character.recovering_through if attacks else character.protected_through
        if through is not None and world.quarter <= through:
            left = through - world.quarter + 1
            barred = "Challenge anyone" if attacks else "be Challenged"
            wait = "the next Quarter" if left == 1 else f"{left} Quarters have turned"
            raise Illegal(f"{character} lost a fight, and cannot {barred} until {wait}.", ("R149",))
    load(characters, "location")
    check_realms(character.location.realm for character in characters if character.location)
    return characters


def check_realms(realms: Iterable[str | None]) -> None:
    if len(set(realms) - {None}) > 1:
        raise Denied("The living Universe and the Afterlife cannot fight each other.")


def start(world: World, fight: Fight, places: Sequence[Participant], by: User) -> None:
    """Each place holds its locked character."""
    characters = check_places(world, fight, places)
    load_builds(characters)
    for place, character in zip(places, characters, strict=True):
        starting.freeze(place, character, fight.kind)
    starting.begin(fight=fight, places=places, actor=Actor(by), world=world)


def lock_characters(places: Sequence[Participant]) -> None:
    held = [place for place in places if place.character_id]
    for place, character in zip(
        held, locks.lock_all(Character(pk=p.character_id) for p in held), strict=True
    ):
        place.character = character


@compiled
def places_in(fight_id: int) -> QuerySet[Participant]:
    return Participant.objects.filter(fight=fight_id).defer("sheet")


@compiled
def _held(fight_id: int) -> QuerySet[Fight]:
    return Fight.objects.select_for_update(no_key=True).exclude(kind=Fight.Kind.PRACTICE).filter(pk=fight_id)


def held(fight_id: int) -> Fight:
    if not (found := _held(fight_id)):
        raise Fight.DoesNotExist("There is no such fight.")
    return found[0]


@transaction.atomic
def accept(*, fight_id: int, by: User) -> Fight:
    """Accept for each of this person's invited characters. The last acceptance starts the fight."""
    fight = held(fight_id)
    places = places_in(fight.pk)
    mine = [place for place in places if place.answers_to(by)]
    if not mine:
        raise Forbidden("This invitation is not for you.")
    if fight.status == Fight.Status.CALLED_OFF:
        raise Denied("This fight has been called off.")
    invited = [place for place in places if place.status == Status.INVITED]
    accepting = [place for place in invited if place in mine]
    for place in accepting:
        place.status = Status.IN
    if accepting and accepting == invited:
        lock_characters(places)
        start(worlds.current(), fight, places, by)
    else:
        Participant.objects.filter(pk__in=[place.pk for place in accepting]).update(status=Status.IN)
    return fight


@transaction.atomic
def decline(*, fight_id: int, by: User) -> Fight:
    """Call off a fight that has not begun: everyone agreed to this line-up and no other."""
    fight = held(fight_id)
    if not may_call_off(by, fight, places := places_in(fight.pk)):
        raise Forbidden("Only those who are invited to this fight can call it off.")
    if fight.status == Fight.Status.CALLED_OFF:
        return fight
    if fight.status != Fight.Status.INVITING:
        raise Denied("This fight has already begun.")
    call_off(fight, by)
    if by.is_gm and not any(place.answers_to(by) for place in places):
        audit(by=by, action=f"Called off {fight.title}", url=fight.get_absolute_url())
    return fight


def call_off(fight: Fight, by: User) -> None:
    fight.status, fight.finished_at = Fight.Status.CALLED_OFF, timezone.now()
    waiting = Fight.objects.filter(pk=fight.pk, status=Fight.Status.INVITING)
    if waiting.update(status=fight.status, finished_at=fight.finished_at):
        text, places = f"{fight.title} has been called off.", places_in(fight.pk)
        notices.withdraw(fight, places, "invitation")
        notices.tell_players(fight, places, text, topic=Topic.CHALLENGE, but=by.pk)


def may_call_off(user: User, fight: Fight, places: Sequence[Participant]) -> bool:
    consenting = (p for p in places if fight.kind == Fight.Kind.SPAR or p.side == places[0].side)
    return user.is_gm or fight.created_by_id == user.pk or any(place.answers_to(user) for place in consenting)


def may_name_thread(user: User, fight: Fight) -> bool:
    return fight.kind != Fight.Kind.PRACTICE and (user.is_gm or fight.created_by_id == user.pk)


@transaction.atomic
def name_thread(*, fight_id: int, by: User, discord_thread: str) -> None:
    fight = Fight.objects.exclude(kind=Fight.Kind.PRACTICE).get(pk=fight_id)
    if not may_name_thread(by, fight):
        raise Forbidden("Only whoever set this fight up, or a GM, can name its thread.")
    fight.discord_thread = read_thread(discord_thread)
    fight.save(update_fields=["discord_thread"])
    if fight.created_by_id != by.pk:
        audit(by=by, action=f"Changed the Discord thread of {fight.title}", url=fight.get_absolute_url())
