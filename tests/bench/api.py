"""The API's calls, by token, in the large world."""

from functools import partial
from itertools import cycle
from random import Random

from battles.models import Fight
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.models import Tally, User
from tests.api.client import secret_of
from tests.battles import factories
from tests.sheets.factories import make_character

WORLD = "large"


def run(bench):
    goku, vegeta, gm = (User.objects.get(username=name) for name in ("goku", "vegeta", "kami"))
    clients = {
        u.pk: bench.browser(headers={"Authorization": f"Bearer {secret_of(u)}"}) for u in (goku, vegeta, gm)
    }

    def time(name, step):
        Tally.objects.all().delete()  # The throttle counts as usual, but never gets to refuse.
        bench.against_bare(f"API: {name}", step, at_most=3)

    def send(user, method, path, body=None):
        return clients[user.pk].request(method, f"/api/{path}", payload=body)

    def random_play(sides):
        random, scene = Random(1), None

        def step():
            nonlocal scene
            while not (scene and scene.prompt):
                scene = factories.random_spar(games()[DEFAULT_GAME], random, sides, [goku, vegeta])
            option = random.choice(scene.prompt.options)
            answers = {ask.name: ask.sample(random) for ask in option.asks}
            body = {"seen": scene.fight.number, "option": option.key, "answers": answers}
            reply = send(factories.asked(scene).user, "POST", f"fights/{scene.fight.pk}/commands/", body)
            scene = factories.look(scene)
            return reply

        return step

    time("a command, 1v1", random_play("ab"))
    time("a command, 4v4", random_play("aaaabbbb"))

    live = factories.random_spar(games()[DEFAULT_GAME], Random(2), "ab", [goku, vegeta])
    time(
        "a fight's prompt, with odds",
        partial(send, factories.asked(live).user, "GET", f"fights/{live.fight.pk}/"),
    )
    done = Fight.objects.filter(status="finished", kind="real", number__gte=40).first().pk
    for user, paths in (
        (goku, ["fights/?status=finished", "fights/?status=finished&mine=true", "me/fights/", "me/inbox/"]),
        (goku, [f"fights/N/{part}/" for part in ("log", "log/20", "summary", "aftermath")]),
        (goku, ["characters/", "characters/names/?q=ka", "characters/1/", "characters/1/ledger/"]),
        (goku, ["ladder/", "ladder/1/results/", "catalogue/", "calendar/"]),
        (gm, ["requests/?state=waiting", "audit/"]),
    ):
        for path in paths:
            time(f"GET {path}", partial(send, user, "GET", path.replace("N", str(done))))

    novice, ranks = make_character(goku, approved=False).pk, cycle(range(1, 5))
    time(
        "buying a rank",
        lambda: send(goku, "PUT", f"characters/{novice}/ranks/combat/", {"rank": next(ranks)}),
    )
