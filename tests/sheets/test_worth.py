"""A technique's plot and its worth per Ki, in the builder and the approval queue."""

import re
from itertools import product

import pytest
from django.urls import reverse
from icepool import d

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.custom import MENUS
from dragonworld.world.services import worlds
from sheets.histogram import MOST_BARS, histogram
from sheets.worth import compare
from tests.sheets.factories import make_character
from tests.techniques.factories import make_text, submit, teach


def compared(character=None, defense=12, dr=0, **build):
    return compare(
        text=make_text(**build), character=character, world=worlds.current(), defense=defense, dr=dr
    )


def test_the_plot_is_the_damage_after_dr_against_the_chosen_defense(owner):
    worth = compared(make_character(owner, skills={"combat": "E"}), 15, 7, status="stunning").technique
    plain, crit = (2 @ d(8) - 3).clip(0, None), 4 @ d(8) - 3
    assert (worth.hit, worth.crit, worth.ki) == pytest.approx((0.4, 0.05, 15))
    assert worth.hits == pytest.approx({n: 0.35 * plain.probability(n) for n in plain})
    assert worth.crits == pytest.approx({n: 0.05 * crit.probability(n) for n in crit})
    assert worth.per_ki == pytest.approx((0.35 * plain.mean() + 0.05 * crit.mean()) / 15)
    assert worth.status_chance == pytest.approx(0.3 * (0.35 * plain.probability(">", 0) + 0.05))


def test_dr_changes_which_technique_is_worth_most(owner, gm):
    hero = make_character(owner, techniques=["kamehameha"])
    teach(hero, gm, "Drill", main="piercing")

    def order(dr):
        return [worth.name for worth in compared(hero, dr=dr, main="damaging").ranked]

    assert order(0) == ["Kamehameha", "Energy Blasts", "Solar Lance", "Drill", "Physical Strikes"]
    assert order(9)[:4] == ["Kamehameha", "Solar Lance", "Drill", "Energy Blasts"]


def test_every_legal_build_and_every_damaging_technique_of_the_book_has_a_worth(owner):
    for parts in product(*MENUS.values()):
        build = dict(zip(MENUS, parts, strict=True))
        if build["main"] != "sacrificing" or build["core"] == "finisher":
            worth = compared(**build).technique
            assert sum(worth.hits.values()) + sum(worth.crits.values()) == pytest.approx(worth.hit)
    damaging = {slug for slug, entry in CATALOGUE.items() if re.match(r"\d+d\d", entry.damage)}
    scholar = make_character(owner, techniques=[slug for slug in damaging if CATALOGUE[slug].slots])
    assert {worth.id for worth in compared(scholar).ranked} >= damaging


def test_the_queue_shows_what_the_builder_does(client_for, owner, gm):
    hero, against = make_character(owner, techniques=["masenko"]), {"defense": 20, "dr": 3}
    build = {"core": "finisher", "targeting": "single", "main": "homing", "status": "bleeding"}
    review = reverse("admin:techniques_submission_change", args=[submit(hero, **build).submitted_id])
    sent = {f"build-{name}": part for name, part in build.items()} | against | {"character": hero.pk}
    pages = [client_for(owner).post(reverse("technique-numbers"), sent), client_for(gm).get(review, against)]
    builder, queue = (re.search(r"What it is worth.*</section>", page.text, re.S)[0] for page in pages)
    assert queue.replace("Solar Lance", "This technique").startswith(builder[: builder.index("</section>")])
    assert "<option selected>20</option>" in builder
    assert "Masenko" in builder


def test_a_wide_plot_gathers_its_bars_and_keeps_a_few_round_ticks():
    plot = histogram(dict.fromkeys(range(213, 613), 1 / 400))
    assert plot.layers[0].count("M") <= MOST_BARS
    assert [tick for _, tick in plot.ticks] == [300, 400, 500, 600]
