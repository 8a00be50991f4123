from io import BytesIO

import pytest
from PIL import Image

from sheets.models import Character, Gear
from sheets.services import portraits
from tests.routes.table import SIGN_IN, Route, admin_routes
from tests.sheets.factories import make_character, make_gear


@pytest.fixture
def hero(owner):
    return make_character(owner, gear=[make_gear()], approved=False)


@pytest.fixture
def shared_hero(owner):
    return make_character(owner, shared=True)


@pytest.fixture
def unheld(db):
    return make_gear("Flying Nimbus")


@pytest.fixture
def portrait_key(owner, hero):
    Image.new("RGB", (9, 9)).save(picture := BytesIO(), "PNG")
    portraits.set_portrait(character=hero, by=owner, upload=BytesIO(picture.getvalue()))
    return hero.portrait_id


def of_hero(*more):
    return lambda s: [s.hero.pk, *more]


def of_shared(s):
    return [s.shared_hero.pk]


def for_players(name, **row):
    return Route(name, visitor=SIGN_IN, other=200, owner=200, gm=200, **row)


def for_readers(name):
    return [
        Route(name, visitor=404, other=404, owner=200, gm=200, args=of_hero()),
        Route(name, visitor=200, other=200, owner=200, gm=200, args=of_shared),
    ]


def for_the_owner(name, status=200, args=(), **row):
    """A GM does not act for a player, and sharing a sheet lets nobody change it."""
    roles = {"visitor": SIGN_IN, "owner": status, "gm": 403}
    return [
        Route(name, other=404, **roles, args=of_hero(*args), **row),
        Route(
            name,
            other=403,
            **roles | {"owner": SHARED.get(name, status)},
            args=lambda s: [*of_shared(s), *args],
            **row,
        ),
    ]


def for_a_gm(name, status=200, **row):
    return Route(name, visitor=SIGN_IN, other=403, owner=403, gm=status, **row)


SHARED = {"character-approval": 400, "character-delete": 400}  # The shared sheet is approved already.

ROUTES = [
    Route("characters", visitor=200, other=200, owner=200, gm=200),
    Route("portrait", visitor=200, other=200, owner=200, gm=200, args=lambda s: [s.portrait_key]),
    for_players("character-new"),
    for_players("character-import"),
    for_players("character-names"),
    for_players("character-preview", args=lambda s: ["martial-styles"]),
    *for_readers("character"),
    Route("character-ledger", visitor=404, other=404, owner=200, gm=200, args=of_hero()),
    Route("character-ledger", visitor=403, other=403, owner=200, gm=200, args=of_shared),
    *for_readers("character-export"),
    *for_the_owner("character-edit"),
    *for_the_owner("character-shop"),
    *for_the_owner("character-give"),
    *for_the_owner("character-awaken"),
    *for_the_owner("character-materialize"),
    *for_the_owner("character-ask", args=["respec"]),
    *for_the_owner("character-ranks", 302, method="post", data=lambda s: {"rank": "combat:3"}),
    *for_the_owner("character-share", 302, method="post"),
    *for_the_owner("character-approval", 302, method="post"),
    *for_the_owner("character-start", 302, method="post"),
    *for_the_owner("character-delete", 302, method="post"),
    Route(
        "character-thing",
        visitor=SIGN_IN,
        other=404,
        owner=302,
        gm=403,
        method="post",
        args=lambda s: [s.hero.pk, s.hero.holdings.get().pk],
        data=lambda s: {"do": "stow"},
    ),
    Route(
        "character-duplicate", visitor=SIGN_IN, other=404, owner=302, gm=302, method="post", args=of_hero()
    ),
    for_a_gm("npcs"),
    for_a_gm("character-npcs", args=of_hero()),
    for_a_gm("character-correct", args=of_hero("values")),
    for_a_gm("character-approve", 302, method="post", args=of_hero()),
    *admin_routes(Gear, lambda s: s.unheld),
    *admin_routes(Character, lambda s: s.hero, add=403, change=302, delete=403),
]
