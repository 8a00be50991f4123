from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.jobs.quarters import turn_the_calendar
from battles.services import quarters, spoils
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry, Location, World
from dragonworld.world.services import worlds
from sheets.models import Activity, Wound
from sheets.services import gifts, travel
from sheets.spoils import Choices
from tests.battles.factories import make_fight
from tests.battles.seasons import beat, choose, fresh, pass_quarters, seen
from tests.racing import race
from tests.sheets.factories import assert_ledger_adds_up, make_character


def fall_due(days_ago):
    World.objects.filter(pk=worlds.current().pk).update(next_quarter_at=timezone.now() - timedelta(days_ago))


def test_a_new_quarter_restores_hp_and_ki_and_pays_exp(owner):
    goku, npc = (make_character(user, hp_lost=40, ki_lost=7) for user in (owner, None))
    pass_quarters()
    assert [(c.hp_lost, c.ki_lost, c.exp) for c in map(fresh, (goku, npc))] == [(0, 0, 100), (0, 0, 0)]
    assert goku.ledger.filter(account="exp").get().reason == "Q2, Age 900 begins"
    assert_ledger_adds_up(goku)


@pytest.mark.parametrize(
    "fields", [{"is_draft": True}, {"life": "retired"}, {"life": "maikai"}, {"game": "rage"}]
)
def test_only_characters_in_dragon_worlds_world_earn_exp(owner, fields):
    character = make_character(owner, **fields)
    pass_quarters()
    assert fresh(character).exp == 0


def test_limbs_heal_and_activities_end_in_their_quarter(owner):
    goku, market = make_character(owner), worlds.location_for(Location.Role.MARKET)
    Wound.objects.create(character=goku, limb="left-arm", kind="crippled", heals_at=2)
    Wound.objects.create(character=goku, limb="tail", kind="severed")
    Activity.objects.create(character=goku, name="Flying", quarters=2, ends_at=2, destination=market)
    pass_quarters()
    assert (goku.wounds.count(), fresh(goku).location) == (2, None)
    pass_quarters()
    assert ([wound.limb for wound in goku.wounds.all()], fresh(goku).location) == (["tail"], market)
    assert not Activity.objects.exists()
    assert owner.notices.get().text == "Kakarot has finished “Flying”."


def test_recovery_lasts_one_more_quarter_and_protection_two(owner, other):
    goku, vegeta = make_character(owner, "Goku"), make_character(other, "Vegeta")
    choose(beat(goku, vegeta), owner)
    pass_quarters()
    with pytest.raises(Denied, match="cannot Challenge"):
        make_fight(vegeta, goku, kind="real")
    pass_quarters()
    with pytest.raises(Denied, match="cannot be Challenged"):
        make_fight(goku, vegeta, kind="real")
    pass_quarters()
    assert make_fight(goku, vegeta, kind="real").is_live


def test_every_quarter_missed_in_downtime_turns_once(owner):
    goku = make_character(owner)
    assert not turn_the_calendar()
    fall_due(15)
    while turn_the_calendar():
        pass
    assert (worlds.current().quarter, fresh(goku).exp) == (3, 300)
    assert worlds.current().next_quarter_at > timezone.now()


def test_a_gms_click_turns_the_quarter_on_their_screen_and_keeps_the_schedule(gm, owner):
    schedule = worlds.current().next_quarter_at
    with pytest.raises(Forbidden):
        quarters.turn(by=owner, seen=0)
    quarters.turn(by=gm, seen=0)
    with pytest.raises(Denied, match="turned already"):
        quarters.turn(by=gm, seen=0)
    assert (worlds.current().quarter, worlds.current().next_quarter_at) == (1, schedule)
    assert AuditEntry.objects.get().action == "Began Q2, Age 900"


@pytest.mark.django_db(transaction=True)
def test_two_servers_and_a_gm_turn_a_due_quarter_once(owner, gm):
    goku = make_character(owner)
    fall_due(1)
    race(quarters.turn_if_due, quarters.turn_if_due, lambda: quarters.turn(by=gm, seen=0))
    assert (worlds.current().quarter, fresh(goku).exp) == (1, 100)


@pytest.mark.django_db(transaction=True)
def test_a_turn_racing_a_settlement_and_a_gift_leaves_everyone_rested(owner, other, gm):
    for number in range(4):
        goku, vegeta = make_character(owner, "Goku"), make_character(other, "Vegeta")
        giver, taker = make_character(other, zeni=5, hp_lost=1), make_character(owner, ki_lost=1)
        at = seen(beat(goku, vegeta))
        results = race(
            lambda number=number: quarters.turn(by=gm, seen=number),
            lambda at=at: spoils.choose(by=owner, choices=Choices(), **at),
            lambda giver=giver, taker=taker: gifts.give(character=giver, by=other, to=taker, zeni=5),
        )
        assert not [result for result in results if isinstance(result, Exception)]
        assert (fresh(vegeta).hp_lost, fresh(vegeta).recovering_through) == (0, number + 1)


def test_the_statements_of_a_turn_do_not_grow_with_the_world(owner):
    def statements(characters):
        for _ in range(characters):
            character = make_character(owner, hp_lost=1)
            Wound.objects.create(character=character, limb="tail", kind="crippled", heals_at=1)
            travel.set_out(
                character=character, by=owner, destination=worlds.location_for(Location.Role.MARKET)
            )
        with CaptureQueriesContext(connection) as queries:
            pass_quarters()
        return len(queries)

    statements(1)
    assert statements(1) == statements(12)


def test_the_calendar_shows_a_player_what_is_coming_for_their_own(owner, other, client_for):
    Wound.objects.create(character=make_character(owner), limb="left-arm", kind="crippled", heals_at=9)
    page = client_for(owner).get("/calendar/").text
    assert "Q2, Age 902" in page
    assert "The left arm heals" in page
    assert "Kakarot" not in client_for(other).get("/calendar/").text
