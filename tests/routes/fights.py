"""`owner` is asked to move, `other` only watches, and the GM plays nobody."""

import pytest

from battles.models import Fight
from battles.services import joining, motions
from tests.battles import factories
from tests.cast import make_user
from tests.routes.table import SIGN_IN, Route


@pytest.fixture
def rival(db):
    return make_user("frieza")


@pytest.fixture
def duel(owner, rival):
    return factories.make_fight(owner, rival).fight


@pytest.fixture
def invitation(owner, rival):
    return factories.invite(rival, owner)


@pytest.fixture
def late_duel(owner, rival):
    return factories.overdue(factories.make_fight(rival, owner)).fight


@pytest.fixture
def duel_with_request(duel, rival):
    return motions.change_dice(**factories.sent(duel, rival)).fight


@pytest.fixture
def duel_with_latecomer(duel, rival):
    joining.ask(fight_id=duel.pk, by=rival, character=factories.fighter(rival, name="Cooler"), side="Blue")
    return duel


@pytest.fixture
def duel_with_dice_owed(owner, rival):
    scene = factories.make_fight(owner, rival, table_dice=True)
    return factories.move(scene, "physical-strikes").fight


def page(name, **statuses):
    everyone = {"visitor": 200, "other": 200, "owner": 200, "gm": 200}
    return Route(name, args=lambda s: [s.duel.pk], **everyone | statuses)


def post(name, fight="duel", *, visitor=403, other=403, owner=200, gm=403, **data):
    def fields(s):
        return {"seen": Fight.objects.get(pk=getattr(s, fight).pk).number} | data

    roles = {"visitor": visitor, "other": other, "owner": owner, "gm": gm}
    return Route(name, method="post", args=lambda s: [getattr(s, fight).pk], data=fields, **roles)


ROUTES = [
    Route("fights", visitor=200, other=200, owner=200, gm=200),
    Route("challenge", visitor=SIGN_IN, other=200, owner=200, gm=200),
    page("fight"),
    page("fight-stage"),
    page("fight-earlier"),
    page("fight-lobby"),
    page("fight-rules"),
    page("fight-join", visitor=SIGN_IN),
    page("fight-desk", visitor=SIGN_IN, other=403, owner=403),
    post("fight-answer", "invitation", visitor=SIGN_IN, owner=302, agree="yes"),
    post("fight-thread", visitor=SIGN_IN, owner=204, gm=204, thread="123456789012345678"),
    post("fight-admit", "duel_with_latecomer", gm=200, entrant="cooler", agree="yes"),
    post("fight-move", option="end"),
    post("fight-concede", entrant="goku"),
    post("fight-claim", "late_duel"),
    post("fight-take-back", "duel_with_dice_owed", gm=422),
    post("fight-change-dice"),
    post("fight-motion", "duel_with_request", gm=200, agree="yes"),
    post("fight-proposal", owner=422, gm=422, agree="yes"),
    post("fight-dice", "duel_with_dice_owed", text="12"),
    post("fight-say", gm=200, text="Hello"),
]
