"""The matchup lab's pages, the builder with its plot, and how soon a study has its first estimate."""

from statistics import median
from time import perf_counter, sleep

from battles.models import Study
from battles.services import lab
from dragonworld.world.models import User
from sheets.models import Character
from sheets.sweeps import Scale
from tests.battles.lab.factories import new_study

WORLD = "large"


def wait(study, until):
    while not until(lab.studies_of(study.owner).only("fights", "status").get(pk=study.pk)):
        sleep(0.01)


def first_estimate(player, hero):
    began = perf_counter()
    wait(study := new_study(player, [hero], [hero], level="", fights=lab.MOST_FIGHTS), lambda now: now.fights)
    seconds = perf_counter() - began
    lab.cancel(study=study)
    sleep(1)  # for the stint in hand to end
    return seconds


def run(bench):
    player, hero = User.objects.get(username="goku"), Character.objects.get(pk=1)
    fights = 5 if bench.quick else 100
    wait(one := new_study(player, [hero], [hero], fights=fights), lambda now: not now.is_running)
    sweep = new_study(player, [hero] * 4, [hero] * 4, fights=fights // 5, sweep=Scale("red-1"))
    wait(sweep, lambda now: not now.is_running)
    assert not Study.objects.exclude(status=Study.Status.DONE)

    browser, gm = bench.browser(player), bench.browser(User.objects.get(username="kami"))
    chosen = {"red": hero.pk, "blue": hero.pk}
    build = {"core": "finisher", "targeting": "single", "main": "homing", "status": "bleeding"}
    build = {f"build-{name}": part for name, part in build.items()} | {"character": hero.pk}
    for name, step in {
        "The lab": lambda: browser.get("/lab/"),
        "The lab, a GM's search": lambda: gm.post("/lab/", {"q": "no such name"}, htmx=True),
        "The lab, two sides and a sweep": lambda: browser.post(
            "/lab/", chosen | {"sweep": "swap"}, htmx=True
        ),
        "A study of a duel": lambda: browser.get(one.get_absolute_url()),
        "A sweep of a 4v4": lambda: browser.get(sweep.get_absolute_url()),
        "The builder's numbers and plot": lambda: browser.post("/techniques/numbers/", build, htmx=True),
    }.items():
        bench.against_bare(name, step, at_most=3)
    seconds = median(first_estimate(player, hero) for _ in range(3 if bench.quick else 9))
    bench.note(
        f"A study's first estimate, strong bots: {seconds * 1000:,.0f} ms, within 1 s", met=seconds < 1
    )
