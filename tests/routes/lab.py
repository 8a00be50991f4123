import pytest

from battles.lab.findings import findings
from tests.battles.lab.factories import finished_study
from tests.routes.table import SIGN_IN, Route
from tests.sheets.factories import make_character


@pytest.fixture
def hero(owner):
    return make_character(owner)


@pytest.fixture
def study(owner, hero):
    return finished_study(owner, [hero], [hero], fights=1)


PLAYERS = {"visitor": SIGN_IN, "other": 200, "owner": 200, "gm": 200}
OWNER = PLAYERS | {"other": 404, "gm": 404}
OWNER_POSTS = OWNER | {"owner": 302, "method": "post"}

ROUTES = [
    Route("lab", **PLAYERS),
    Route(
        "lab",
        **PLAYERS | {"owner": 302, "gm": 302},
        method="post",
        data=lambda s: {"red": s.hero.pk, "blue": s.hero.pk, "run": ""},
    ),
    Route("study", **OWNER, args=lambda s: [s.study.pk]),
    Route("study-sample", **OWNER, args=lambda s: [s.study.pk, 0, findings(s.study).samples[0]]),
    Route("study-cancel", **OWNER_POSTS, args=lambda s: [s.study.pk]),
    Route("study-delete", **OWNER_POSTS, args=lambda s: [s.study.pk]),
]
