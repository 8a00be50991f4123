from typing import Annotated, Literal

from msgspec import Meta

from battles.actors import Actor
from battles.api.fights import watched
from battles.api.screens import screen
from battles.api.shapes import Participant, Screen
from battles.services import challenges, joining, practice
from battles.services.starting import SIDES
from battles.store import LARGEST_ID
from dragonworld.rules.ruleset import MOST_FIGHTERS
from dragonworld.world.errors import Denied
from dragonworld.world.rest import Body, Section, shown
from dragonworld.world.roles import PlayerRequest
from dragonworld.world.services import limits
from sheets.api.shapes import Consent
from sheets.lookups import readable
from sheets.models import Character

api = Section("Challenges", "Starting fights, accepting them and joining them late.")
ThreadLink = Annotated[str, Meta(max_length=200, description="A Discord thread's link or id.")]


class Entrance(Body):
    character: int
    side: Annotated[str, Meta(extra_json_schema={"enum": list(SIDES)})]


class Challenge(Body):
    lineup: Annotated[list[Entrance], Meta(min_length=2, max_length=MOST_FIGHTERS)]
    kind: Literal["spar", "real"] = "spar"
    table_dice: bool = False
    thread: ThreadLink = ""


class Thread(Body):
    thread: ThreadLink


class Practice(Body):
    character: int
    opponent: Annotated[int | None, Meta(description="Left out, it is a mirror image.")] = None
    level: Annotated[str, Meta(extra_json_schema={"enum": list(practice.LEVELS)})] = "easy"


class LessonWanted(Body):
    game: Annotated[str, Meta(description="Left out, it is the world's first.")] = ""


def lineup_of(entrances: list[Entrance], field: str) -> list[tuple[Character, str]]:
    """In one query. `field` names a character's id in the request, given their place."""
    ids = [each.character for each in entrances if 0 < each.character <= LARGEST_ID]
    found = {character.pk: character for character in challenges.candidates(ids)}
    for place, each in enumerate(entrances):
        if each.character not in found:
            raise Denied("There is no such character.", field.format(place))
    return [(found[each.character], each.side) for each in entrances]


@api.post("fights/", creates=True)
def challenge(request: PlayerRequest, body: Challenge) -> Screen:
    """Set up a spar or a real Challenge.

    The first of the line-up is the challenger. A spar begins once everyone has accepted.
    """
    fight = challenges.challenge(
        by=request.user,
        kind=body.kind,
        lineup=lineup_of(body.lineup, "lineup.{}.character"),
        table_dice=body.table_dice,
        discord_thread=body.thread,
    )
    return screen(watched(request, fight.pk))


@api.post("fights/<int:fight_id>/invitation/")
def answer_invitation(request: PlayerRequest, fight_id: int, body: Consent) -> Screen:
    """Accept for all of your invited characters, or call the fight off."""
    (challenges.accept if body.agree else challenges.decline)(fight_id=fight_id, by=request.user)
    return screen(watched(request, fight_id))


@api.put("fights/<int:fight_id>/thread/")
def name_thread(request: PlayerRequest, fight_id: int, body: Thread) -> None:
    """Have turns posted in a Discord thread, or with none in the channel."""
    challenges.name_thread(fight_id=fight_id, by=request.user, discord_thread=body.thread)


@api.post("fights/<int:fight_id>/participants/", creates=True)
def ask_to_join(request: PlayerRequest, fight_id: int, body: Entrance) -> Participant:
    """Ask to join a running fight."""
    [(character, side)] = lineup_of([body], "character")
    return shown(Participant, joining.ask(fight_id=fight_id, by=request.user, character=character, side=side))


@api.post("fights/<int:fight_id>/participants/<slug:entrant>/admission/")
def answer_latecomer(request: PlayerRequest, fight_id: int, entrant: str, body: Consent) -> Screen:
    """Let in someone who asks to join, or turn them away."""
    return screen(joining.respond(fight_id=fight_id, by=request.user, entrant=entrant, agree=body.agree))


@api.post("practice/", creates=True)
def practise(request: PlayerRequest, body: Practice) -> Screen:
    """Start a private fight against the bot, which answers within moments."""
    fight = practice.start_sparring(
        by=request.user,
        character=readable(request, body.character),
        level=body.level,
        opponent=None if body.opponent is None else readable(request, body.opponent),
    )
    return screen(watched(request, fight.pk))


@api.post("practice/lesson/", creates=True)
def start_lesson(request: PlayerRequest, query: LessonWanted) -> Screen:
    """Start the newcomer's fight, which needs no character."""
    fight = practice.start_lesson(
        actor=Actor(request.user), who=limits.requester(request), game_key=query.game
    )
    return screen(watched(request, fight.pk))
