from datetime import UTC, datetime

from dragonworld.world import calendar
from dragonworld.world.models import World


def test_four_quarters_make_an_age():
    assert [calendar.quarter_name(World(), n) for n in (0, 3, 4)] == [
        "Q1, Age 900",
        "Q4, Age 900",
        "Q1, Age 901",
    ]


def test_a_quarter_ends_with_sunday_in_new_york():
    late_on_sunday = datetime(2027, 1, 4, 4, 59, tzinfo=UTC)
    midnight = datetime(2027, 1, 4, 5, tzinfo=UTC)
    assert calendar.first_turn(World(), late_on_sunday) == midnight
    assert calendar.first_turn(World(), midnight) == datetime(2027, 1, 11, 5, tzinfo=UTC)


def test_it_stays_midnight_when_the_clocks_change():
    turn = calendar.following_turn(World(), datetime(2027, 3, 8, 5, tzinfo=UTC))
    assert turn == datetime(2027, 3, 15, 4, tzinfo=UTC)
