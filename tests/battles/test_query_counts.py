"""Sixteen fighters cost no more queries than two, with Discord and e-mail on for everyone."""

import pytest

from battles.services import challenges, desk, joining, spoils
from dragonworld.world.models import User
from dragonworld.world.services import worlds
from sheets.spoils import Choices, Taking
from tests.api.client import Api
from tests.battles.factories import fighter, invite, look, make_fight, ruled, statements
from tests.battles.seasons import beat, entrant, seen
from tests.cast import make_user
from tests.world.discord import connect


def inviting(red, blue, gm):
    lineup = [
        {"character": c.pk, "side": side} for team, side in ((red, "Red"), (blue, "Blue")) for c in team
    ]
    api = Api(red[0].owner)
    return lambda: api.post("fights/", {"lineup": lineup})


def accepting(red, blue, gm):
    fight = invite(red, blue)
    for character in [*red[1:], *blue[1:]]:
        challenges.accept(fight_id=fight.pk, by=character.owner)
    return lambda: challenges.accept(fight_id=fight.pk, by=blue[0].owner)


def challenging(red, blue, gm):
    lineup = [(red[0], "Red"), *((character, "Blue") for character in [*red[1:], *blue])]
    return lambda: challenges.challenge(by=red[0].owner, kind="real", lineup=lineup)


def admitting(red, blue, gm):
    late, scene = fighter(make_user(f"late{len(red)}")), make_fight(red[:7], blue, kind="real")
    place = joining.ask(fight_id=scene.fight.pk, by=late.owner, character=late, side="Red")
    return lambda: joining.respond(fight_id=scene.fight.pk, by=gm, entrant=place.entrant, agree=True)


def ending(red, blue, gm):
    ruling = ruled(make_fight(red, blue, kind="real"), gm)
    return lambda: desk.end(**ruling, winner="Red")


def settling(red, blue, gm):
    scene = beat(red, blue)
    choices = Choices({entrant(scene, loser): Taking(zeni=True, kill=True) for loser in blue})
    at = seen(scene)
    return lambda: spoils.choose(by=red[0].owner, choices=choices, **at)


def reversing(red, blue, gm):
    settling(red, blue, gm)()
    ruling = ruled(red[0].participations.get().fight, gm)
    return lambda: spoils.reverse(**ruling)


def watching(red, blue, gm):
    fight, api = look(make_fight(red, blue)).fight, Api(red[0].owner)
    return lambda: api.get(f"fights/{fight.pk}/")


@pytest.mark.parametrize(
    ("prepare", "most"),
    [
        (inviting, 18),
        (accepting, 19),
        (challenging, 23),
        (admitting, 18),
        (ending, 31),
        (settling, 22),
        (reversing, 22),
        (watching, 6),
    ],
)
def test_an_8v8_takes_as_many_queries_as_a_1v1(prepare, most, gm, settings):
    settings.EMAIL_ENABLED = True
    worlds.current()
    connect()

    def queries(size):
        red, blue = ([fighter(make_user(f"{side}{size}-{n}"), zeni=10) for n in range(size)] for side in "rb")
        topics = ["turn", "challenge", "result", "news"]
        User.objects.update(
            email="a@example.org", email_topics=topics, discord_id="1" * 18, discord_topics=topics
        )
        act = prepare(red, blue, gm)
        with statements() as ran:
            act()
        return [sql for sql in ran if "SAVEPOINT" not in sql]

    duel, crowd = queries(1), queries(8)
    assert len(crowd) == len(duel) <= most
