"""Real fights brought to their end, and the Quarters between them."""

from battles.models import Aftermath
from battles.services import desk, quarters, spoils
from dragonworld.world.services import worlds
from sheets.models import Character
from sheets.spoils import Choices, Taking
from tests.battles.factories import a_gm, look, make_fight


def fresh(character):
    return Character.objects.get(pk=character.pk)


def entrant(scene, character):
    return next(seat.entrant for seat in scene.seats.values() if seat.character_id == character.pk)


def rule(scene, key, character, **answers):
    """A GM's override, which is the quickest way to a given state."""
    scene = look(scene, a_gm())
    answers["at"] = entrant(scene, character)
    return desk.override(
        fight_id=scene.fight.pk, by=a_gm(), seen=scene.fight.number, reason="A test", key=key, answers=answers
    )


def knock_out(scene, *losers):
    for loser in losers:
        scene = rule(scene, "set", loser, value="hp", amount=0)
    return look(scene)


def beat(victors, losers):
    """A real fight that the first team has just won."""
    scene = make_fight(victors, losers, kind="real", by=a_gm())
    return knock_out(scene, *(losers if isinstance(losers, list) else [losers]))


def seen(scene):
    return {"fight_id": scene.fight.pk, "seen": look(scene).fight.number}


def choose(scene, by, loser=None, **taking):
    takings = {entrant(scene, loser): Taking(**taking)} if loser else {}
    return spoils.choose(by=by, choices=Choices(takings), **seen(scene)).aftermath.stage


def stage(scene):
    return Aftermath.objects.get(pk=scene.fight.pk).stage


def reverse(scene):
    spoils.reverse(by=a_gm(), reason="A mistake", **seen(scene))


def pass_quarters(count=1):
    for _ in range(count):
        quarters.turn(by=a_gm(), seen=worlds.current().quarter)
