"""Turns a line-up into a running fight."""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.utils.text import Truncator, slugify

from battles import store
from battles.actors import Actor, Seat
from battles.errors import Illegal
from battles.models import Entry, Fight, Participant
from battles.scene import Scene
from battles.services import notices
from battles.services.sitting import conclude
from dragonworld.rules.dice import RandomDice
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.ruleset import Values
from dragonworld.world.models import World
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import worlds
from sheets.entrants import entrant_for
from sheets.models import Character
from sheets.services import locks

SIDES = (
    *("Red", "Blue", "Green", "Gold", "Violet", "Teal", "Rose", "Slate"),
    *("Amber", "Indigo", "Lime", "Coral", "Plum", "Sky", "Sand", "Jade"),
)
RESERVED = {"gm", "none", "turn", "result", "draw", "planet"}  # words of fight scripts


def entrant_id(name: str, taken: Collection[str]) -> str:
    """An id that reads well in a fight script. It has no hyphen, which is how the rules number copies."""
    stem = "".join(filter(str.isalpha, slugify(name)))[:20] or "fighter"
    tries = (f"{stem}{number}" if number > 1 else stem for number in range(1, len(taken) + 3))
    return next(word for word in tries if word not in taken and word not in RESERVED)


def place_for(character: Character, side: str, others: Sequence[Participant]) -> Participant:
    """An unsaved participant, named apart from the others."""
    names = {other.name for other in others if other.status != Participant.Status.OUT or other.joined_at}
    tries = (f"{character.name} ({n})" if n > 1 else character.name for n in range(1, len(others) + 2))
    return Participant(
        character=character,
        user_id=character.owner_id,
        entrant=entrant_id(character.name, {other.entrant for other in others}),
        name=next(name for name in tries if name not in names),
        side=side,
        is_npc=character.is_npc,
        bot=character.bot_level,
    )


def title_of(places: Iterable[Participant | Seat]) -> str:
    sides: dict[str, list[str]] = {}
    for place in places:
        sides.setdefault(place.side, []).append(place.name)
    teams = [" & ".join(n) if len(n) <= 2 else f"{n[0]} & {len(n) - 1} more" for n in sides.values()]
    title = " vs ".join(teams) if len(teams) <= 3 else f"{teams[0]} vs {len(teams) - 1} rivals"
    return Truncator(title).chars(150)[:200]


def freeze(place: Participant, character: Character, kind: str) -> None:
    rested = kind != Fight.Kind.REAL
    place.sheet = entrant_for(character, place.entrant, place.side, rested=rested).sheet


def begin(
    *,
    fight: Fight,
    places: Sequence[Participant],
    actor: Actor,
    world: World | None = None,
    house: Values | None = None,
) -> Scene:
    """Start a fight, saved or not, whose `places` are in turn order and hold their frozen sheets."""
    world, invited, dice = world or worlds.current(), bool(fight.pk), RandomDice()
    fight.house = dict(worlds.house_rules(world, fight.game) if house is None else house)
    fight.clock_hours = None if fight.kind == Fight.Kind.PRACTICE else world.turn_hours
    fight.show_odds, fight.title = world.show_odds, title_of(places)
    scene = Scene(fight, [Seat.of(place) for place in places], actor)
    fight.status, fight.started_at = Fight.Status.LIVE, scene.now
    try:
        scene.state, events = scene.game.start([place.as_entrant() for place in places], fight.house, dice)
    except (Invalid, Refused) as error:
        raise Illegal(f"The fight cannot start: {error.reason}") from None
    scene.keep()
    scene.add(Entry.Kind.OPENING, events, rolls=dice.rolls)
    with transaction.atomic(savepoint=False):
        if not invited:
            store.create(fight)
        store.save_places(fight, places)
        if fight.kind == Fight.Kind.REAL:
            stake(scene, places)
        conclude(scene, {"invitation": invited})
    return scene


def stake(scene: Scene, places: Sequence[Participant]) -> None:
    """Hold a Challenge's characters, whose rows are locked, and tell those who had no say in it."""
    fight, but = scene.fight, scene.actor.user_id
    locks.enter_fight(characters=[place.character for place in places if place.character], fight_id=fight.pk)
    defenders = [place for place in places if place.side != places[0].side]
    notices.tell_players(fight, defenders, f"A Challenge: {fight.title}.", topic=Topic.CHALLENGE, but=but)
