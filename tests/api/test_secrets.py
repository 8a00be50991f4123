"""No call gives away a private sheet, an unused technique or a suppressed Power Level."""

import json
from random import Random

import pytest
from django.db import transaction

from battles.api import stream
from dragonworld.rules.games import games
from dragonworld.world.models import Location
from sheets.models import Character, Holding
from tests.api.client import Api
from tests.api.props import KNOWN, Props
from tests.battles import factories, seasons
from tests.routes.api import CALLS
from tests.sheets.factories import make_character, make_gear
from tests.techniques.factories import submit, teach

TRUE_POWER, ZENI = 7_654_321, 9_182_736
SECRETS = ["unspoken", str(TRUE_POWER), str(ZENI), "ki-shield", "ki shield"]


def leaks(text, secrets=SECRETS):
    return [secret for secret in secrets if secret in text.lower().replace(",", "")]


@pytest.fixture
def secretive(owner, gm):
    """Every character of the props is one suppressed fighter, whose every secret says “unspoken”."""
    props = Props(owner, gm)
    hero = make_character(
        owner,
        story="Unspoken story",
        race="Unspoken race",
        techniques=[*KNOWN[:3], "ki-shield"],
        skills={"intelligence": "C"},
        power_level=TRUE_POWER,
        suppressed_to=500,
        zeni=ZENI,
    )
    props.hero = props.novice = props.sketch = props.slain = props.ghost = props.trainee = hero
    props.slot = teach(hero, gm, "Unspoken beam").slot
    props.request = props.verdict = submit(hero, "Unspoken wave").submitted
    props.won = factories.concede(factories.make_fight(hero, props.foe), props.rival)
    props.duel = factories.make_fight(hero, props.foe)
    return props


@pytest.mark.parametrize("role", ["visitor", "other", "opponent"])
def test_no_call_reaches_anothers_secrets(secretive, other, role):
    props = secretive
    user = {"visitor": None, "other": other, "opponent": props.rival}[role]
    api, found = Api(user), {}
    if user:
        Character.objects.filter(pk=props.foe.pk).update(suppressed_to=None)
        senser = make_character(user, "Senser", techniques=["ki-sense"])
        felt = api.get(f"characters/{senser.pk}/ki-sense/")["results"]
        assert {"character_id": props.hero.pk, "name": "Kakarot", "power_level": 500} in felt
        assert not leaks(json.dumps(felt))
    for row in CALLS:
        if row.path == "characters/import/":  # Its example is the secret sheet itself.
            continue
        path, body = row.path.format_map(props), row.payload(props)
        with transaction.atomic():
            found[f"{row.method} {path}"] = leaks(api.send(row.method, path, body).text)
            transaction.set_rollback(True)
    public = (
        "get catalogue/",
        "get rulings/",
        "get gear/asks/",
        "post practice/lesson/",
    )  # The book's own words.
    assert {call: said for call, said in found.items() if said and not call.startswith(public)} == {}
    assert not leaks(str(stream.updates(props["duel"], 0)))


def test_the_search_for_secrets_finds_them_where_they_belong(secretive, owner):
    api = Api(owner)
    assert leaks(api.send("get", f"characters/{secretive['hero']}/").text) == SECRETS
    assert "unspoken" in leaks(api.send("get", f"fights/{secretive['duel']}/").text)


def test_a_filter_cannot_probe_a_private_sheet(secretive, other):
    api = Api(other)
    assert api.get(f"characters/?owner_id={secretive.owner.pk}")["results"] == []
    assert api.get(f"requests/?character_id={secretive['hero']}&q=unspoken")["results"] == []
    assert api.get(f"characters/{secretive['hero']}/", status=404) == api.get("characters/0/", status=404)


def test_a_shared_sheet_still_hides_what_waits_its_ledger_and_its_whereabouts(secretive, other):
    hideout = Location.objects.create(name="Hideout")
    Character.objects.filter(pk=secretive["hero"]).update(
        shared=True, location=hideout, suppressed_to=424_242
    )
    api, sheet = Api(other), f"characters/{secretive['hero']}/"
    for response in (
        *(api.send("get", sheet + p) for p in ("", "export/", "forum/")),
        api.send("post", sheet + "duplicate/"),
    ):
        assert leaks(response.text, ["unspoken beam", "unspoken wave", "hideout", "424242"]) == [
            "unspoken beam"
        ]
    api.get(f"{sheet}slots/{secretive.request.subject.split()[1]}/forum/", status=404)
    for part in ("ledger", "whereabouts", "ki-sense", "lessons"):
        api.get(f"{sheet}{part}/", status=403)


def test_only_the_victors_see_what_a_loser_holds(owner, other, gm):
    loser = make_character(other, "Vegeta", zeni=2 * ZENI)
    Holding.objects.create(character=loser, gear=make_gear("Unspoken sword"))
    path = f"fights/{seasons.beat(make_character(owner), loser).fight.pk}/aftermath/"
    assert leaks(Api(owner).send("get", path).text) == ["unspoken", str(ZENI)]
    assert not leaks(Api().send("get", path).text)


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_no_game_names_an_unused_technique_to_the_other_side(game, owner, other):
    scene = factories.random_spar(game, Random(3), "abab", [owner, other])
    path = f"fights/{scene.fight.pk}/"
    for user, hidden in ((None, "1234"), (owner, "24"), (other, "13")):
        api, secrets = Api(user), [f"secret{place}x" for place in hidden]
        for part in ("", "log/", "log/1/", "summary/", "forum/", "download/", "participants/"):
            assert not leaks(api.send("get", path + part).text, secrets), part
