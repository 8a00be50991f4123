"""A call makes as many queries for one row as for several."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.actors import Actor
from battles.services import practice
from dragonworld.world.models import Location
from dragonworld.world.services import invitations, tokens
from sheets.services import succession
from techniques.services import drafts
from tests.api.client import Api
from tests.api.props import Props
from tests.battles import factories, seasons
from tests.cast import make_user
from tests.routes.api import CALLS
from tests.sheets.factories import make_character, make_gear
from tests.techniques.factories import make_text, teach

MOST = 16


def grow(props, name):
    """One more of everything that any call lists."""
    owner, gm, hero = props.owner, props.gm, props.hero
    rival = make_character(make_user(name), name, shared=True, gear=[make_gear(f"{name}'s sword", price=5)])
    teach(hero, gm, f"{name}'s lance")
    hero.holdings.create(gear=make_gear(f"{name}'s cape"))
    drafts.save(by=owner, text=make_text(f"{name}'s draft"))
    factories.concede(factories.make_fight(hero, rival), rival.owner)
    factories.make_fight(make_character(owner, name), rival)
    succession.name_successor(character=rival, by=rival.owner, successor=hero)
    seasons.beat(make_character(owner, name), make_character(rival.owner, name))
    practice.start_lesson(actor=Actor(owner), who=name)
    tokens.issue(user=owner, name=name)
    invitations.create(by=gm, note=name, uses=1)
    Location.objects.create(name=name)
    props.duel = factories.play_out(props.duel, most=2)


def test_reading_takes_a_fixed_number_of_queries(owner, gm):
    props, player, judge = Props(owner, gm), Api(owner), Api(gm)
    reads = {
        row.path.format_map(props): player if row.owner == 200 else judge
        for row in CALLS
        if row.method == "get" and 200 in (row.owner, row.gm)
    }

    def count(api, path):
        api.get(path)  # What is worked out once and kept is not counted.
        with CaptureQueriesContext(connection) as queries:
            api.get(path)
        return len(queries)

    grow(props, "Raditz")
    few = {path: count(api, path) for path, api in reads.items()}
    grow(props, "Nappa")
    grow(props, "Ginyu")
    assert {path: count(api, path) for path, api in reads.items()} == few
    assert {path: queries for path, queries in few.items() if queries > MOST} == {}


def test_a_command_takes_a_handful_of_queries(owner, other, django_assert_max_num_queries):
    api, fight = Api(owner), factories.make_fight(owner, other).fight
    api.get("me/")
    with django_assert_max_num_queries(6):  # the token, the throttle, a savepoint's two ends, read, write
        api.post(f"fights/{fight.pk}/commands/", {"seen": fight.number, "option": "energy-blasts;at=vegeta"})
