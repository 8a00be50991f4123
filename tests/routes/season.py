from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Aftermath
from sheets.services import succession
from tests.battles.seasons import beat, choose, seen
from tests.cast import make_user
from tests.routes.table import SIGN_IN, Route
from tests.sheets.factories import make_character


@pytest.fixture
def wanderer(owner):
    return make_character(owner, techniques=["ki-sense", "ki-suppression", "kai-kai"])


@pytest.fixture
def won(wanderer, other, gm):
    return beat(wanderer, make_character(other, "Vegeta", zeni=10))


@pytest.fixture
def lapsed(won):
    Aftermath.objects.update(deadline=timezone.now() - timedelta(hours=1))
    return won


@pytest.fixture
def settled(won, owner):
    choose(won, owner)
    return won


@pytest.fixture
def bequest(wanderer):
    elder = make_character(make_user("roshi"))
    succession.name_successor(character=elder, by=elder.owner, successor=wanderer)
    return wanderer.offers.get()


def on_the_sheet(name, *more, **row):
    row = {"visitor": SIGN_IN, "other": 404, "owner": 200, "gm": 403} | row
    return Route(f"character-{name}", args=lambda s: [s.wanderer.pk, *more], **row)


def after(name, fixture, **row):
    return Route(
        name,
        method="post",
        args=lambda s: [getattr(s, fixture).fight.pk],
        data=lambda s: {"seen": seen(getattr(s, fixture))["seen"], "reason": "A ruling"},
        visitor=SIGN_IN,
        **row,
    )


ROUTES = [
    *map(on_the_sheet, ("travel", "activity", "suppress", "afterlife", "return", "reincarnate", "retire")),
    on_the_sheet("teleport", "kai-kai"),
    on_the_sheet("ki-sense", gm=200),
    on_the_sheet("give-up", method="post", owner=302, gm=302),
    Route(
        "offer",
        visitor=SIGN_IN,
        other=403,
        owner=302,
        gm=403,
        method="post",
        args=lambda s: [s.bequest.pk],
        data=lambda s: {"agree": "yes"},
    ),
    Route("aftermath", visitor=200, other=200, owner=200, gm=200, args=lambda s: [s.won.fight.pk]),
    after("aftermath-preview", "won", other=403, owner=200, gm=200),
    after("aftermath-settle", "won", other=403, owner=302, gm=302),
    after("aftermath-fall-back", "lapsed", other=302, owner=302, gm=403),
    after("aftermath-undo", "settled", other=403, owner=403, gm=302),
    Route("calendar", visitor=200, other=200, owner=200, gm=200),
    Route(
        "calendar-turn",
        visitor=SIGN_IN,
        other=403,
        owner=403,
        gm=302,
        method="post",
        data=lambda s: {"seen": 0},
    ),
]
