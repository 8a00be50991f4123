"""Anyone may watch. What each role gets in a download is tested beside the downloads."""

import pytest

from tests.battles import factories
from tests.cast import make_user
from tests.routes.table import Route

EVERYONE = {"visitor": 200, "other": 200, "owner": 200, "gm": 200}


@pytest.fixture
def won(owner):
    rival = make_user("frieza")
    return factories.concede(factories.make_fight(owner, rival), rival)


ROUTES = [
    *(
        Route(f"fight-{name}", args=lambda s: [s.won.fight.pk], **EVERYONE)
        for name in ("replay", "embed", "picture", "copy", "download")
    ),
    Route("ladder", **EVERYONE),
    Route("record", args=lambda s: [s.won.seats["goku"].character_id], **EVERYONE),
]
