"""Fights against the bot that only their starter sees, and that leave no trace."""

from copy import copy
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from battles.actors import Actor
from battles.models import Entry, Fight, Participant
from battles.services import starting
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from dragonworld.world.services import worlds
from dragonworld.world.services.limits import limit
from sheets.access import may_play
from sheets.entrants import load_builds
from sheets.models.character import GONE, Character

LEVELS = ("easy", "strong")
AN_HOUR = 30  # practice fights for one account or address
VISITORS_AN_HOUR = 1_000  # and for all visitors together
KEPT = timedelta(days=7)  # after the last move
CLEARED_AT_ONCE = 200

PUPIL, PARTNER = "rookie", "robot"


def start_lesson(*, actor: Actor, who: str, game_key: str = "") -> Fight:
    """A guided fight on ready-made sheets, by default in the world's first game.

    `who` is whom the rate limit counts."""
    assert actor.user or actor.guest
    limit(what="practice fights", who=who, most=AN_HOUR, seconds=3600)
    if not actor.user:
        limit(what="visitors' practice fights", who="all", most=VISITORS_AN_HOUR, seconds=3600)
    offered = worlds.offered_games(world := worlds.current())
    if not (game := offered.get(game_key or next(iter(offered)))):
        raise Denied(f"This world offers {', '.join(offered)}.", "game")
    pupil, partner = game.lesson_sheets
    red, blue, *_ = starting.SIDES
    places = [
        Participant(entrant=PUPIL, name="Rookie", side=red, sheet=pupil, user=actor.user),
        Participant(entrant=PARTNER, name="Training Robot", side=blue, sheet=partner, bot="easy"),
    ]
    fight = Fight(game=game.key, kind=Fight.Kind.PRACTICE, created_by=actor.user)
    fight.guest = "" if actor.user else actor.guest
    house = {ask.name: ask.default for ask in game.house_asks}  # the lesson teaches the book's rules
    return starting.begin(fight=fight, places=places, actor=actor, world=world, house=house).fight


def sparrers(user: User) -> QuerySet[Character]:
    """The sheets that a person may practise with or against: their own, drafts too, and a GM's NPCs."""
    own = Character.objects.filter(owner=user)
    if user.is_gm:
        own |= Character.objects.filter(is_npc=True)
    return own.exclude(life__in=GONE).filter(game__in=worlds.current().games)


def start_sparring(*, by: User, character: Character, level: str, opponent: Character | None = None) -> Fight:
    """The bot plays `opponent`, or else a mirror of the character. No sheet is locked or changed."""
    opponent = opponent or character
    if any(one.is_gone or not may_play(by, one) for one in (character, opponent)):
        raise Forbidden("You can practise only with your own characters and drafts.")
    if character.game not in (world := worlds.current()).games:
        raise Denied(f"This world no longer offers {character}'s game.", "character")
    if opponent.game != character.game:
        raise Denied(f"{opponent} and {character} belong to different games.", "opponent")
    if level not in LEVELS:
        raise Denied(f"The bot's levels are {' and '.join(LEVELS)}.", "level")
    limit(what="practice fights", who=f"user {by.pk}", most=AN_HOUR, seconds=3600)
    places: list[Participant] = []
    load_builds(pair := [copy(character), copy(opponent)])
    for one, side, bot in zip(pair, starting.SIDES, ("", level), strict=False):
        place = starting.place_for(one, side, places)
        place.user, place.is_npc, place.bot = None if bot else by, False, bot
        starting.freeze(place, one, Fight.Kind.PRACTICE)
        places.append(place)
    if opponent == character:
        places[1].character, places[1].name = None, f"Mirror {character.name}"
    fight = Fight(game=character.game, kind=Fight.Kind.PRACTICE, created_by=by)
    return starting.begin(fight=fight, places=places, actor=Actor(by), world=world).fight


def unfinished(actor: Actor) -> QuerySet[Fight]:
    """The actor's practice fights that can be picked up again, newest first."""
    fights = Fight.objects.filter(kind=Fight.Kind.PRACTICE, status=Fight.Status.LIVE).order_by("-pk")
    if actor.user:
        return fights.filter(created_by=actor.user)
    return fights.filter(guest=actor.guest) if actor.guest else fights.none()


def clear_away() -> bool:
    """Delete practice fights that nobody has touched for a while. Returns whether there may be more."""
    cutoff = timezone.now() - KEPT
    touched = Entry.objects.filter(fight=OuterRef("pk"), at__gte=cutoff)
    stale = Fight.objects.filter(~Exists(touched), kind=Fight.Kind.PRACTICE, created_at__lt=cutoff)
    batch = list(stale.values_list("pk", flat=True)[:CLEARED_AT_ONCE])
    Fight.objects.filter(pk__in=batch).delete()
    return len(batch) == CLEARED_AT_ONCE
