"""A full sheet, and the clicks that change one."""

from itertools import cycle

from sheets.models import Holding
from tests.cast import make_user
from tests.sheets.factories import credit, make_character, stocked
from tests.techniques.factories import teach

FIGHTS_WON = 200


def run(bench):
    player, gm = make_user("builder"), make_user("judge", is_gm=True)
    things = [stocked(name) for name in ("Saiyan", "Oozaru", "Z-Sword", "Energy Blaster", "Senzu Bean")]
    skills = {"combat": "C", "mobility": "C", "ki_control": "C", "constitution": "C"}
    known = ["ki-shield", "afterimage", "flight"]
    hero = make_character(player, skills=skills, techniques=known, gear=things, approved=False, zeni=10**9)
    for number in range(3):
        teach(hero, gm, f"Beam {number}")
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
