"""A fight command through its htmx view: random legal moves between random full builds."""

from random import Random

from django.db import connection
from django.urls import reverse

from battles.models import Entry, Fight
from battles.services import desk
from dragonworld.rules.games import games
from dragonworld.rules.moves import GM
from tests.battles import factories
from tests.cast import make_user

LONG_FIGHT = 5000


def run(bench):
    users = [make_user("goku"), make_user("vegeta")]
    gm = factories.a_gm()
    browsers = {user.pk: bench.browser(user) for user in (*users, gm)}

    def post(scene, fields):
        entrant = scene.prompt.entrant
        browser = browsers[gm.pk if entrant == GM else scene.seats[entrant].user_id]
        return browser.post(reverse("fight-move", args=[scene.fight.pk]), fields, htmx=True)

    def random_play(game, sides):
        random, scene = Random(1), None

        def step():
            nonlocal scene
            while not (scene and scene.prompt):
                scene = factories.random_spar(game, random, sides, users)
            reply = post(scene, factories.clicks(scene, random))
            scene = factories.look(scene)
            return reply

        return step

    for game in games().values():
        bench.against_bare(f"A command, {game.name} 1v1", random_play(game, "ab"), at_most=2, rounds=600)
        bench.against_bare(
            f"A command, {game.name} 4v4", random_play(game, "aaaabbbb"), at_most=3, rounds=600
        )
    stored, entries, fights = stored_bytes(), Entry.objects.count(), Fight.objects.count()
    bench.note(
        f"  stored, with indexes: {stored / fights:,.0f} bytes a fight, {stored / entries:.0f} an entry"
    )

    def after(commands):
        """Two fighters who keep missing each other."""
        scene = factories.make_fight(*users)
        with factories.dice_showing(1):
            while scene.fight.number < commands - 1:
                for name in ("physical-strikes", "end", "resolve"):
                    scene = factories.move(scene, name)
        return scene

    def strike(scene):
        key = next(option.key for option in scene.prompt.options if option.move == "physical-strikes")
        return post(scene, {"option": key, "seen": factories.look(scene).fight.number})

    long = after(100 if bench.quick else LONG_FIGHT)

    def strike_late():
        desk.rewind(**factories.ruled(long, gm), number=long.fight.number)
        return strike(long)

    def strike_early():
        short = after(8)
        desk.rewind(**factories.ruled(short, gm), number=short.fight.number)
        return strike(short)

    late, early = bench.medians(strike_late, strike_early, rounds=100)
    bench.report(f"The {LONG_FIGHT:,}th command of a fight", late, early, "ms", "its 10th", at_most=1.2)


def stored_bytes():
    with connection.cursor() as cursor:
        tables = ["battles_fight", "battles_participant", "battles_entry"]
        cursor.execute("SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::text[]) name", [tables])
        return int(cursor.fetchone()[0])
