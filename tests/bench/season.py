"""The turn of a Quarter, and the pages between fights, with 10,000 characters."""

from statistics import median

from django.db import connection

from dragonworld.world.models import Location, User
from dragonworld.world.services import worlds
from sheets.models import Activity, Character, Wound
from tests.battles.seasons import beat, entrant, seen
from tests.cast import make_user
from tests.sheets.factories import make_character, make_gear


def populate(count):
    worlds.current()
    places = list(Location.objects.all())
    owners = User.objects.bulk_create(User(username=f"citizen {n}") for n in range(count // 4))
    return Character.objects.bulk_create(
        Character(
            owner=owners[n % len(owners)],
            name=f"Citizen {n}",
            power_level=1000 + n * 7919 % 1_000_000,
            location=places[0 if n % 2 else n // 2 % len(places)],  # most of them in one place
        )
        for n in range(count)
    )


def live_a_quarter(characters, quarter):
    """A busy one: a fifth are hurt, a twentieth have a limb due to heal, and a tenth finish an Activity."""
    market = worlds.location_for(Location.Role.MARKET)
    Character.objects.filter(pk__in=[c.pk for c in characters[::5]]).update(hp_lost=30, ki_lost=50)
    Wound.objects.bulk_create(
        Wound(character=c, limb="left-arm", kind="crippled", heals_at=quarter + 1) for c in characters[::20]
    )
    Activity.objects.bulk_create(
        Activity(
            character=c,
            name="Training",
            quarters=1,
            ends_at=quarter + 1,
            destination=market if n % 2 else None,
        )
        for n, c in enumerate(characters[::10])
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def run(bench):
    characters = populate(200 if bench.quick else 10_000)
    ana, ben, gm = make_user("ana"), make_user("ben"), make_user("referee", is_gm=True)
    player, desk = bench.browser(ana), bench.browser(gm)
    sword = make_gear("Test Sword", price=100, effects={"repair": 10})
    seer = make_character(ana, techniques=["ki-sense", "telepathy", "kai-kai"])

    def won():
        loser = make_character(ben, "Loser", zeni=1000, gear=[sword])
        scene = beat(make_character(make_user(f"victor {loser.pk}"), "Victor", gear=[sword]), loser)
        form = {f"{what}-{entrant(scene, loser)}": "on" for what in ("zeni", "kill")}
        form |= {f"item-{entrant(scene, loser)}": loser.holdings.get().pk, "seen": seen(scene)["seen"]}
        return (
            bench.browser(scene.fight.participants.first().user),
            f"/battles/{scene.fight.pk}/aftermath/",
            form,
        )

    def settle():
        victor, address, form = won()
        return victor.post(f"{address}settle/", form)

    victor, address, form = won()
    live_a_quarter([], 0)
    pages = {
        "After a fight: the screen": lambda: victor.get(address),
        "After a fight: a preview": lambda: victor.post(f"{address}preview/", form),
        "The calendar": lambda: player.get("/calendar/"),
        "Ki Sense in a crowded place": lambda: player.get(f"/characters/{seer.pk}/ki-sense/"),
    }
    for name, step in pages.items():
        bench.against_bare(name, step, at_most=3, rounds=60)
    bench.against_bare("After a fight: settling it", settle, at_most=3, rounds=20)

    turns = []
    for quarter in range(3):
        live_a_quarter(characters, quarter)
        turns.append(desk.post("/calendar/turn/", {"seen": quarter}).seconds)
        assert worlds.current().quarter == quarter + 1
    bench.note(f"The turn of a Quarter, {len(characters):,} characters: {median(turns) * 1000:,.0f} ms")
