import pytest

from techniques.services import drafts
from tests.routes.table import SIGN_IN, Route, for_gms
from tests.sheets.factories import make_character
from tests.techniques.factories import make_text, submit


@pytest.fixture
def hero(owner):
    return make_character(owner)


@pytest.fixture
def lance(hero):
    return submit(hero)


@pytest.fixture
def draft(owner):
    return drafts.save(by=owner, text=make_text())


ANYONE = {"visitor": 200, "other": 200, "owner": 200, "gm": 200}
PLAYERS = ANYONE | {"visitor": SIGN_IN}
EDITORS = PLAYERS | {"other": 404}
READERS = EDITORS | {"visitor": 404}
EDITORS_POST = {"visitor": SIGN_IN, "other": 404, "owner": 302, "gm": 302, "method": "post"}
OWNER_POSTS = EDITORS_POST | {"gm": 404}

ROUTES = [
    Route("techniques", **ANYONE),
    Route("technique", **ANYONE, args=lambda s: ["clash"]),
    Route("rulings", **ANYONE),
    Route("technique-new", **PLAYERS),
    Route("technique-numbers", **EDITORS, method="post", data=lambda s: {"character": s.hero.pk}),
    Route("technique-drafts", **PLAYERS),
    Route("technique-paste", **PLAYERS),
    Route("technique-check", visitor=SIGN_IN, other=403, owner=403, gm=200),
    Route("technique-edit", **EDITORS, args=lambda s: [s.lance.pk]),
    Route("technique-edit", **EDITORS | {"gm": 404}, args=lambda s: [s.draft.pk]),
    Route("technique-forum", **READERS, args=lambda s: [s.lance.pk]),
    Route("technique-forum", **READERS | {"gm": 404}, args=lambda s: [s.draft.pk]),
    Route("technique-delete", **OWNER_POSTS, args=lambda s: [s.draft.pk]),
    Route("technique-submit", **EDITORS_POST, data=lambda s: {"character": s.hero.pk, "draft": s.draft.pk}),
    Route("technique-learn", **EDITORS, args=lambda s: [s.hero.pk]),
    Route(
        "technique-learn",
        **EDITORS,
        method="post",
        args=lambda s: [s.hero.pk],
        data=lambda s: {"slug": "kiai"},
    ),
    Route("technique-forget", **EDITORS_POST, args=lambda s: [s.hero.pk, s.lance.slot.pk]),
    Route("character-forum", **READERS, args=lambda s: [s.hero.pk]),
    Route("request-withdraw", **OWNER_POSTS, args=lambda s: [s.lance.submitted_id]),
    Route("request-dismiss", **OWNER_POSTS, args=lambda s: [s.lance.submitted_id]),
    for_gms("admin:techniques_submission_changelist"),
    for_gms("admin:techniques_submission_change", args=lambda s: [s.lance.submitted_id]),
]
