"""What spectators see, in a world of 100,000 fights, and what posting turns to Discord adds to a move."""

from random import Random
from statistics import median

from battles.actors import BOT
from battles.models import Fight
from battles.models.watching import KeptRecap, Standing
from battles.watching import recap, reels
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.models import Channel, User
from tests.battles import factories
from tests.world.discord import connect

WORLD = "large"
LONG_FIGHT = 5000


def run(bench):
    goku, vegeta = (User.objects.get(username=name) for name in ("goku", "vegeta"))
    reader, random = bench.browser(goku), Random(1)
    finished = Fight.objects.filter(status="finished").order_by("-pk")
    usual = list(finished.values_list("pk", "number")[:33])
    long = long_fight(goku, vegeta, 200 if bench.quick else LONG_FIGHT)

    def anywhere(fights, path):
        def step():
            id, length = random.choice(fights)
            return reader.get(f"/battles/{id}/{path.format(random.randint(1, length))}")

        return step

    first = [reader.get(f"/battles/{id}/replay/").seconds for id, _ in usual]
    for label, fights in (("1v1 to 4v4", usual), (f"{long.number:,} entries", [(long.pk, long.number)])):
        for name, path in {
            "The replay": "replay/?at={}",
            "A step of it": "replay/?step={}",
            "The embed": "embed/?at={}",
            "A turn to copy": "copy/?at={}",
            "A preview's picture": "preview.jpg?at={}",
        }.items():
            bench.against_bare(f"{name}, {label}", anywhere(fights, path), at_most=3, rounds=60)

    def first_look():
        """At a fight as far ahead of the job that follows it as the job allows."""
        sides = random.choice(["ab", "aabb", "aaaabbbb"])
        scene = factories.random_spar(games()[DEFAULT_GAME], random, sides, [goku, vegeta])
        scene = factories.play_out(scene, most=20)
        recap.of(reels.load(scene.fight.pk, BOT))
        factories.play_out(scene, most=recap.MOST_BEHIND)
        return reader.get(f"/battles/{scene.fight.pk}/replay/")

    bench.against_bare("The first look at a replay, 1v1 to 4v4", first_look, at_most=3, rounds=30)

    ranked = list(Standing.objects.values_list("character", flat=True))
    pages = {
        "The ladder": lambda: reader.get("/ladder/?kind=spar"),
        "The ladder, page 10": lambda: reader.get("/ladder/?kind=spar&page=10"),
        "A character's record": lambda: reader.get(f"/ladder/{random.choice(ranked)}/"),
    }
    for name, step in pages.items():
        bench.against_bare(name, step, at_most=3, rounds=60)

    factories.concede(factories.look(long), vegeta)
    KeptRecap.objects.filter(fight=long).delete()
    desk = bench.browser(factories.a_gm())
    bench.note(
        f"  the first look at a usual fight that the job never followed: {median(first) * 1000:,.0f} ms"
    )
    for name, path in {"first look": "replay/", "script": "download/", "whole text": "copy/"}.items():
        reply = desk.get(f"/battles/{long.pk}/{path}")
        assert reply.status == 200
        bench.note(f"  the long fight's {name}: {reply.seconds * 1000:,.0f} ms")
    turns_with_and_without_discord(bench, goku, vegeta)


def long_fight(goku, vegeta, entries):
    """Two fighters who keep missing each other."""
    scene = factories.make_fight(goku, vegeta)
    with factories.dice_showing(1):
        while scene.fight.number < entries:
            for name in ("physical-strikes", "end", "resolve"):
                scene = factories.move(scene, name)
    return scene.fight


def turns_with_and_without_discord(bench, *users):
    fight = factories.make_fight(*users).fight
    browsers = {user.pk: bench.browser(user) for user in users}

    def end_turn(*, posted):
        Channel.objects.all().delete()
        if posted:  # but never sent: a webhook that is gone keeps its messages waiting
            Channel.objects.filter(pk=connect().pk).update(gone=True)
        with factories.dice_showing(1):
            scene = factories.move(factories.look(fight), "physical-strikes")
        fields = {"option": "end", "seen": scene.fight.number}
        browser = browsers[factories.asked(scene).user_id]
        reply = browser.post(f"/battles/{fight.pk}/move/", fields, htmx=True)
        factories.move(factories.look(fight), "resolve")
        return reply

    posted, silent = bench.medians(lambda: end_turn(posted=True), lambda: end_turn(posted=False), rounds=100)
    bench.report(
        "A move that ends a turn, posted to Discord", posted, silent, "ms", "with no channel", at_most=1.25
    )
