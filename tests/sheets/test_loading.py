from dragonworld.world.models import Location
from dragonworld.world.services import worlds
from sheets.loading import load
from sheets.models import Activity
from tests.sheets.factories import fresh, make_character, make_gear


def test_loaded_parts_take_no_more_queries(owner, django_assert_num_queries):
    market = worlds.location_for(Location.Role.MARKET)
    goku = fresh(make_character(owner, techniques=["flight"], location=market))
    cell = fresh(make_character(None, "Cell"))
    training = Activity.objects.create(character=fresh(goku), name="Training", quarters=1, ends_at=1)
    with django_assert_num_queries(4):
        for _ in range(2):
            load([goku, cell], "slots", "location", "owner", "activity")
        assert [[slot.slug for slot in each.slots.all()] for each in (goku, cell)] == [["flight"], []]
        assert (goku.location, goku.owner, goku.activity) == (market, owner, training)
        assert (cell.location, cell.owner, hasattr(cell, "activity")) == (None, None, False)


def test_a_query_on_a_loaded_part_stays_among_that_characters_rows(owner):
    pole = make_gear()
    goku, gohan = (make_character(owner, gear=[pole]) for _ in range(2))
    load([goku, gohan], "holdings")
    assert goku.holdings.get(gear=pole).character is goku
    goku.holdings.update(stowed=True)
    assert not fresh(gohan).holdings.get().stowed
    goku.holdings.all().delete()
    assert (fresh(goku).holdings.count(), fresh(gohan).holdings.count()) == (0, 1)
