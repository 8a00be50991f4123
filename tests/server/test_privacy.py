"""No page or stream gives away a private sheet, an unused technique or a suppressed Power Level.

tests/api/test_secrets.py does the same for the API.
"""

import re
from itertools import product

import pytest
from django.urls import get_resolver

from battles import live
from dragonworld.world.numbers import short
from tests.battles import factories as fights
from tests.battles import seasons
from tests.routes.table import served
from tests.sheets.factories import make_character, make_gear
from tests.techniques import factories as techniques

# Each is long, since random tokens and timestamps spell short ones by chance.
TRUE_POWER, ZENI = 7_654_321, 9_182_736
SECRETS = re.compile(
    "|".join(["unspoken", "7,?654,?321", "9,?182,?736", re.escape(short(TRUE_POWER))]), re.IGNORECASE
)
QUERIES = [
    "",
    "?log&seen=0&at=2&through=3&everyone&all&shown=1",
    "?character={hero}&opponent={hero}&red={hero}",
]
BLANK = re.compile(r"<int:\w+>")


@pytest.fixture
def world(owner, other, gm):
    """Goku's secrets, in a spar that he has won and a real fight that goes on. Gives the ids to try."""
    hero = make_character(
        owner,
        skills={"combat": "C", "ki_control": "C", "intelligence": "A"},
        techniques=["ki-sense", "ki-suppression"],
        gear=[make_gear("Unspoken Pole")],
        story="An unspoken past",
        power_level=TRUE_POWER,
        suppressed_to=1000,
        zeni=ZENI,
    )
    known, waiting = techniques.teach(hero, gm, "Unspoken Beam"), techniques.submit(hero, "Unspoken Bomb")
    rival = make_character(other, "Vegeta", techniques=["ki-sense"])
    with fights.dice_showing(2):
        spar, real = fights.make_fight(hero, rival), fights.make_fight(hero, rival, kind="real")
        for scene in (spar, real):
            fights.move(fights.move(scene, "physical-strikes"), "end")
    seasons.knock_out(spar, rival)
    numbers = {
        "character": [hero.pk, rival.pk],
        "fight": [spar.fight.pk, real.fight.pk],
        "thing": [known.pk, waiting.pk, waiting.submitted_id, known.slot.pk, owner.pk, 1, 2],
    }
    return hero, numbers


def addresses(hero, numbers):
    """Every route whose blanks are numbers, filled with every id that could be meant."""
    for _, route in served(get_resolver().url_patterns):
        blanks = BLANK.findall(route)
        if re.search("[<(]", BLANK.sub("", route)) or route.startswith(("admin/", "api/")):
            continue
        choices = [
            numbers["fight"] if "fight" in blank else numbers["character"] + numbers["thing"]
            for blank in blanks
        ]
        for chosen, query in product(product(*map(set, choices)), QUERIES[: 1 if len(blanks) > 1 else None]):
            yield "/" + BLANK.sub("{}", route).format(*chosen) + query.format(hero=hero.pk)


def secrets_at(client, address):
    response = client.get(address)
    assert response.status_code < 500, address
    return set(SECRETS.findall(response.getvalue().decode(errors="replace") + str(response.headers)))


@pytest.mark.parametrize("role", ["visitor", "other"])
def test_no_address_gives_a_secret_away(world, client_for, request, role):
    client = client_for(None if role == "visitor" else request.getfixturevalue(role))
    found = {address: secrets_at(client, address) for address in addresses(*world)}
    assert len(found) > 300
    assert not {address: secrets for address, secrets in found.items() if secrets}


def test_their_owner_does_see_them(world, client_for, owner):
    assert secrets_at(client_for(owner), world[0].get_absolute_url()) >= {
        "Unspoken",
        "unspoken",
        "7,654,321",
        "9,182,736",
    }


def test_no_stream_gives_a_secret_away(world):
    for fight in world[1]["fight"]:
        events = live.updates(fight, 0)
        assert len(events) > 2
        assert not SECRETS.findall(str(events))
