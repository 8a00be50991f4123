from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from sheets.chart import BOTTOM, MOST_POINTS, TOP, chart

START = datetime(2030, 1, 1, tzinfo=UTC)


def weekly(values):
    history = [(START + timedelta(weeks=week), value) for week, value in enumerate(values)]
    return chart(history, START + timedelta(weeks=len(values)))


def test_modest_growth_is_drawn_from_zero_and_vast_growth_in_powers_of_ten():
    assert [label for _, label in weekly([1000, 3000]).grid] == ["0", "1,500", "3,000"]
    assert [label for _, label in weekly([1000, 10**9]).grid] == ["1,000", "1,000,000", "1 billion"]


@given(st.lists(st.integers(1, 10**80), min_size=1, max_size=200))
def test_any_history_stays_inside_the_frame_and_ends_at_the_present_value(values):
    points = weekly(values).points
    assert len(points) <= MOST_POINTS + 1
    assert points[-1].value == values[-1]
    assert all(0 <= point.x <= 100 and TOP <= point.y <= BOTTOM for point in points)
