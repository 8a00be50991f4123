import pytest

from tests.battles.factories import make_fight
from tests.routes.table import Route


@pytest.fixture
def spar(owner, other):
    return make_fight(owner, other).fight


ROUTES = [
    Route(
        "fight-odds",
        visitor=403,
        other=403,
        owner=200,
        gm=403,
        args=lambda s: [s.spar.pk],
        data=lambda s: {"option": "physical-strikes;at=vegeta"},
    ),
]
