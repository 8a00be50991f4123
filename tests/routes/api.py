"""Every call of the API, with what it gives a visitor, another player, the owner and a GM."""

from base64 import b64encode
from collections import defaultdict
from dataclasses import dataclass

import pytest
from django.urls import resolve

from dragonworld.world.views.api import sections
from sheets.services import sheet_files
from techniques.forum.writing import BBCODE
from tests.api.props import Props
from tests.routes.table import ROLES, Route
from tests.sheets.factories import make_gear, picture
from tests.techniques.factories import make_text


@pytest.fixture
def props(owner, gm):
    return Props(owner, gm)


@dataclass
class Call(Route):
    """`path` names props in braces. `body` is a value, or a function of the props."""

    path: str = ""
    body: object = None

    def address(self, scene):
        return "/api/" + self.path.format_map(scene.props)

    def payload(self, props):
        return self.body(props) if callable(self.body) else self.body


def call(line, statuses, body=None):
    method, path = line.split()
    route = resolve("/api/" + path.partition("?")[0].format_map(defaultdict(int))).route
    options = None if method == "GET" else {"content_type": "application/json"}
    roles = dict(zip(ROLES, statuses, strict=True))
    row = Call(route, method=method.lower(), options=options, path=path, body=body, **roles)
    row.data = lambda scene: row.payload(scene.props) or {}
    return row


def anyone(status=200):
    return status, status, status, status


def signed_in(status=200):
    return 401, status, status, status


def gms(status=200):
    return 401, 403, 403, status


def readers(status=200):
    return 404, 404, status, status


def editors(status=200):
    return 401, 404, status, status


def its_player(status=200):
    return 401, 404, status, 403


def its_writer(status=200):
    return 401, 404, status, 404


def fighters(status=200, gm=403):
    return 401, 403, status, gm


def act(path, prop, statuses, **more):
    return call(f"POST fights/{{{prop}}}/{path}/", statuses, lambda p: p.seen(prop, **more))


def post(_):
    return {"post": BBCODE.technique(make_text())}


def exported(props):
    return {"file": sheet_files.export(props.hero, props.owner)}


def to(prop, field, **more):
    return lambda props: {field: props[prop], **more}


HERO = "characters/{hero}"
SWEEP = {"kind": "scale", "fighter": "red-1", "high": "10^30"}
LANCE = {"name": "Sun Lance"}

CALLS = [
    call("GET me/", signed_in()),
    call("GET me/inbox/", signed_in()),
    call("POST me/inbox/read/", signed_in(204), {"through": 10}),
    call("GET me/tokens/", signed_in()),
    call("DELETE me/tokens/{token}/", signed_in(204)),
    call("GET me/fights/", signed_in()),
    call("GET me/aftermaths/", signed_in()),
    call("GET me/practice/", signed_in()),
    call("GET world/", anyone()),
    call("PATCH world/", gms(), {"name": "Namek", "turn_hours": 2, "quarter_days": 3}),
    call("GET games/", anyone()),
    call("GET games/rage/house-rules/", anyone()),
    call("PATCH games/rage/house-rules/", gms(), {}),
    call("GET locations/", anyone()),
    call("POST locations/", gms(201), {"name": "Yardrat"}),
    call("PUT locations/{place}/", gms(), {"name": "New Namek"}),
    call("DELETE locations/{place}/", gms(204)),
    call("GET calendar/", anyone()),
    call("POST calendar/turn/", gms(), {"seen": 0}),
    call("GET people/", gms()),
    call("PATCH people/{rival}/", gms(), {"is_active": False, "reason": "Rude"}),
    call("GET invitations/", gms()),
    call("POST invitations/", gms(201), {"uses": 2}),
    call("DELETE invitations/{sign_up}/", gms(204)),
    call("GET audit/", gms()),
    # Techniques
    call("GET catalogue/", anyone()),
    call("GET catalogue/kamehameha/", anyone()),
    call("GET rulings/", anyone()),
    call("GET rulings/R20/", anyone()),
    call("POST techniques/preview/", signed_in(), LANCE),
    call("POST techniques/odds/", editors(), to("hero", "character", **LANCE)),
    call("POST techniques/check/", signed_in(), post),
    call("POST techniques/paste/", signed_in(), post),
    call("GET drafts/", signed_in()),
    call("POST drafts/", signed_in(201), LANCE),
    call("GET drafts/{draft}/", its_writer()),
    call("GET drafts/{draft}/forum/", its_writer()),
    call("PUT drafts/{draft}/", its_writer(), LANCE),
    call("DELETE drafts/{draft}/", its_writer(204)),
    call("GET requests/", signed_in()),
    call("GET requests/{request}/", editors()),
    call("POST requests/{request}/verdict/", gms(), {"verdict": "approved", "terms": {"zeni": "5"}}),
    call("POST requests/approve/", gms(), lambda p: {"requests": [p["request"]]}),
    call("POST requests/{request}/withdraw/", editors(204)),
    call("POST requests/{verdict}/dismiss/", its_player(204)),
    # Characters
    call("GET characters/", anyone()),
    call("GET characters/names/", signed_in()),
    call("POST characters/", signed_in(201), {"name": "Krillin"}),
    call("POST characters/import/", signed_in(201), exported),
    call(f"GET {HERO}/", readers()),
    call(f"GET {HERO}/export/", readers()),
    call(f"GET {HERO}/forum/", readers()),
    call(f"PATCH {HERO}/", its_player(), {"alignment": "evil"}),
    call("DELETE characters/{novice}/", its_player(204)),
    call("POST characters/{novice}/approval/", its_player(), {}),
    call("POST characters/{sketch}/start/", its_player(201)),
    call(f"PUT {HERO}/ranks/combat/", its_player(204), {"rank": 2}),
    call(f"PUT {HERO}/sharing/", its_player(204), {"shared": True}),
    call(f"PUT {HERO}/portrait/", its_player(), lambda _: {"portrait": b64encode(picture().read()).decode()}),
    call(f"DELETE {HERO}/portrait/", its_player(204)),
    call(f"POST {HERO}/duplicate/", editors(201)),
    call(f"POST {HERO}/npcs/", gms(201), {"name": "Clone", "count": 2}),
    call(f"GET {HERO}/lessons/", editors()),
    call(f"POST {HERO}/slots/premade/", editors(), {"slug": "ki-shield"}),
    call(f"POST {HERO}/slots/custom/", editors(), LANCE),
    call(f"POST {HERO}/slots/draft/", its_writer(), to("draft", "draft")),
    call(f"PUT {HERO}/slots/{{slot}}/", editors(), LANCE),
    call(f"GET {HERO}/slots/{{slot}}/forum/", readers()),
    call(f"DELETE {HERO}/slots/{{slot}}/", editors(204)),
    call(f"POST {HERO}/requests/", its_player(), {"kind": "power", "power_level": "10^30"}),
    call(f"POST {HERO}/corrections/", gms(), {"reason": "A quest", "zeni": 5}),
    call(f"GET {HERO}/ledger/", editors()),
    # Belongings
    call("GET gear/", signed_in()),
    call("GET gear/asks/", signed_in()),
    call("POST gear/", gms(201), {"name": "Nimbus"}),
    call("PUT gear/{gear}/", gms(), {"name": "Long Pole"}),
    call("DELETE gear/{gear}/", gms(204)),
    call(f"GET {HERO}/shop/", its_player()),
    call(f"POST {HERO}/holdings/", its_player(204), to("gear", "gear")),
    call(f"PATCH {HERO}/holdings/{{holding}}/", its_player(204), {"stowed": True}),
    call(f"POST {HERO}/holdings/{{holding}}/repair/", its_player(204)),
    call(f"DELETE {HERO}/holdings/{{holding}}/", its_player(204)),
    call(f"POST {HERO}/gifts/", its_player(), to("foe", "to", zeni=5)),
    call(f"POST {HERO}/awaken/", its_player(), to("foe", "to")),
    call(
        f"POST {HERO}/materialize/",
        its_player(204),
        lambda _: {"gear": make_gear("Cape", price=5, effects={"repair": 1}).pk},
    ),
    # Travel
    call(f"GET {HERO}/whereabouts/", editors()),
    call(f"GET {HERO}/ki-sense/", editors()),
    call(f"POST {HERO}/journey/", its_player(), to("place", "destination")),
    call(f"POST {HERO}/teleport/", its_player(), to("place", "destination", technique="kai-kai")),
    call(f"POST {HERO}/activity/", its_player(204), {"name": "Training"}),
    call("DELETE characters/{trainee}/activity/", editors(204)),
    call(f"PUT {HERO}/suppression/", its_player(204), {"power_level": 5}),
    call("POST characters/{slain}/afterlife/", its_player(204), to("heaven", "destination")),
    call("POST characters/{slain}/reincarnation/", its_player(), {"heir": "Uub"}),
    call("POST characters/{ghost}/return-to-life/", its_player(), to("place", "destination", note="A wish")),
    call(f"POST {HERO}/retirement/", its_player(), {"heir": None}),
    call(f"POST {HERO}/successor/", its_player(), to("foe", "successor")),
    call("GET offers/", signed_in()),
    call("POST offers/{offer}/", fighters(204), {"agree": True}),
    # Fights
    call("GET fights/", anyone()),
    call(
        "POST fights/",
        fighters(201, gm=201),
        lambda p: {
            "lineup": [{"character": p["hero"], "side": "Red"}, {"character": p["foe"], "side": "Blue"}]
        },
    ),
    call("POST practice/", its_player(201), to("hero", "character")),
    call("POST practice/lesson/", signed_in(201)),
    call("GET fights/{duel}/", anyone()),
    call("GET fights/{lesson}/", (404, 404, 200, 404)),
    call("GET fights/{duel}/log/", anyone()),
    call("GET fights/{duel}/log/1/", anyone()),
    call("GET fights/{won}/summary/", anyone()),
    call("GET fights/{won}/forum/", anyone()),
    call("GET fights/{won}/download/", anyone()),
    call("GET ladder/", anyone()),
    call("GET ladder/{hero}/", anyone()),
    call("GET ladder/{hero}/results/", anyone()),
    call("GET fights/{duel}/stream/", anyone(404)),  # The hub's: see tests/api/test_live.py.
    call("GET fights/{duel}/participants/", anyone()),
    call("GET fights/{duel}/house-rules/", anyone()),
    call("POST fights/{invitation}/invitation/", fighters(), {"agree": True}),
    call("PUT fights/{duel}/thread/", fighters(204, gm=204), {"thread": "123456789012345678"}),
    call("POST fights/{duel}/participants/", fighters(201), to("hero", "character", side="Red")),
    call("POST fights/{joined}/participants/cooler/admission/", fighters(gm=200), {"agree": True}),
    act("commands", "duel", fighters(), option="end"),
    call("POST fights/{duel}/odds/", fighters(), {"option": "energy-blasts;at=frieza"}),
    act("dice", "rolling", fighters(), text="12"),
    act("remarks", "duel", fighters(gm=200), text="Hello"),
    act("concede", "duel", fighters(), entrant="goku"),
    act("claim", "late", fighters()),
    act("take-back", "rolling", fighters(gm=400)),
    act("change-dice", "duel", fighters()),
    act("motion", "moved", fighters(gm=200), agree=True),
    act("proposal", "duel", fighters(400, gm=400), agree=True),
    call("GET fights/{duel}/desk/", gms()),
    act("desk", "duel", gms(), tool="extend", reason="Away"),
    call(
        "POST fights/{duel}/desk/fighters/",
        gms(),
        lambda p: p.seen("duel", reason="Help", fighter={"character": p["hero"], "side": "Red"}),
    ),
    call("GET fights/{won}/aftermath/", anyone()),
    call("POST fights/{won}/aftermath/preview/", fighters(gm=200), {"takings": {"zarbon": {"zeni": True}}}),
    act("aftermath/choice", "won", fighters()),
    act("aftermath/fall-back", "lapsed", fighters()),
    act("aftermath/settlement", "won", gms(), reason="A ruling"),
    act("aftermath/hand-back", "won", gms(), reason="A ruling"),
    act("aftermath/reversal", "settled", gms(), reason="A ruling"),
    # The lab
    call("GET studies/", signed_in()),
    call(
        "POST studies/",
        (401, 400, 201, 201),
        lambda p: {"red": [p["hero"]], "blue": [p["hero"]], "sweep": SWEEP},
    ),
    call("GET studies/{study}/", its_writer()),
    call("GET studies/{study}/samples/0/red/log/", its_writer()),
    call("GET studies/{study}/samples/0/red/log/2/", its_writer()),
    call("POST studies/{study}/cancel/", its_writer(204)),
    call("DELETE studies/{study}/", its_writer(204)),
]

ROUTES = [
    *CALLS,
    Route("api", visitor=302, other=302, owner=302, gm=302),
    Route("api-docs", visitor=200, other=200, owner=200, gm=200),
    Route("api-schema", visitor=200, other=200, owner=200, gm=200),
    Call("api-nowhere", visitor=404, other=404, owner=404, gm=404, path="nowhere/"),
]


def test_every_method_of_every_address_is_in_the_table():
    served = {(each.method, f"api/{each.path}") for section in sections() for each in section.calls}
    assert served == {(row.method, row.name) for row in CALLS}
