"""A full sheet, the clicks that change one, and the requests that handle whole builds or many at once."""

from functools import partial
from itertools import count, cycle

from django.urls import reverse

from dragonworld.world.models import Tally
from sheets.models import Character, Holding, Life
from tests.cast import make_user
from tests.sheets.factories import credit, make_character, stocked
from tests.techniques.factories import submit, teach

FIGHTS_WON = 200


def full_build(player, gm, **fields):
    things = [stocked(name) for name in ("Saiyan", "Oozaru", "Z-Sword", "Energy Blaster", "Senzu Bean")]
    skills = {"combat": "C", "mobility": "C", "ki_control": "C", "constitution": "C"}
    known = ["ki-shield", "afterimage", "flight"]
    hero = make_character(player, skills=skills, techniques=known, gear=things, **fields)
    for number in range(3):
        teach(hero, gm, f"Beam {number}")
    return hero


def time_whole_builds(bench, hero, gm):
    players = (make_user(f"player {number}") for number in count())

    def post(user, path, data):
        Tally.objects.all().delete()
        reply = bench.warm_browser(user).post(path, data)
        assert reply.status == 302, reply.text
        return reply

    def challenge():
        pair = [full_build(next(players), gm) for _ in range(2)]
        sides = {f"side-{each.pk}": side for each, side in zip(pair, ("Red", "Blue"), strict=True)}
        return post(pair[0].owner, "/battles/new/", {"kind": "real", "fighter": [c.pk for c in pair]} | sides)

    def make_npcs(number):
        answers = {"name": "Clone", "count": number, "power_level": 1000}
        return post(gm, reverse("character-npcs", args=[hero.pk]), answers)

    def inherit(how, life):
        elder = full_build(next(players), gm)
        Character.objects.filter(pk=elder.pk).update(life=life)
        return post(elder.owner, reverse(how, args=[elder.pk]), {"heir": "new", "name": "Junior"})

    def approve(number):
        ticked = [submit(make_character(next(players))).submitted_id for _ in range(number)]
        return post(gm, "/admin/techniques/submission/", {"ticked": ticked})

    for name, step in {
        "A real Challenge between full builds": challenge,
        "Duplicating a full build": lambda: post(
            hero.owner, reverse("character-duplicate", args=[hero.pk]), {}
        ),
        "Retiring a full build for an heir": partial(inherit, "character-retire", Life.ALIVE),
        "Reincarnating a full build": partial(inherit, "character-reincarnate", Life.SLAIN),
        **{f"NPCs from a full build, {n} at once": partial(make_npcs, n) for n in (1, 4, 16)},
        **{f"Approving techniques, {n} at once": partial(approve, n) for n in (1, 10)},
    }.items():
        bench.against_bare(name, step, at_most=3, rounds=40)


def run(bench):
    player, gm = make_user("builder"), make_user("judge", is_gm=True)
    hero = full_build(player, gm, approved=False, zeni=10**9)
    time_whole_builds(bench, hero, gm)
    for _ in range(FIGHTS_WON):
        credit(hero, power_level=50)
    browser, sheet, ranks = bench.browser(player), hero.get_absolute_url(), cycle("1234")
    order = {"gear": stocked("Piercing Weapon").pk}

    def buy():
        Holding.objects.filter(gear=order["gear"]).delete()
        return browser.post(f"{sheet}shop/", order)

    for name, step in {
        "A full sheet": lambda: browser.get(sheet),
        "A ledger of 200 fights, with its chart": lambda: browser.get(f"{sheet}ledger/"),
        "Buying a rank": lambda: browser.post(
            f"{sheet}ranks/", {"rank": f"intelligence:{next(ranks)}"}, htmx=True
        ),
        "Buying an item": buy,
    }.items():
        bench.against_bare(name, step, at_most=3)
