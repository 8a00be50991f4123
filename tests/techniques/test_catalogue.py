import re
from collections import Counter

import pytest

from dragonworld.rules.dragon_world.rulings import rulings
from techniques.catalogue import entries, search
from tests.battles.factories import offer


def names(*asked):
    return [entry.name for entry in search(*asked)]


def test_the_catalogue_holds_the_whole_book():
    assert Counter(entry.group for entry in entries().values()) == {
        "Fundamental": 14,
        "Defense": 11,
        "Utility": 21,
        "Special": 9,
        "Special Signature": 7,
        "Special Finisher": 6,
        "Core type and targeting": 5,
        "Main Effect": 8,
        "Status option": 6,
        "Status": 5,
        "Perk": 6,
    }


def test_a_search_ignores_case_order_and_apostrophes():
    assert names("  EYE predator’s ") == names("predators eye") == ["Predator's Eye"]


def test_a_search_puts_names_first_and_can_keep_to_one_kind():
    assert names("ki shield")[0] == "Ki Shield"
    assert names("kamehameha", "special-finisher") == ["Super Kamehameha"]


@pytest.mark.django_db
def test_every_entry_links_to_rulings_that_are_published(client):
    published = set(re.findall(r'class="ruling" id="(\w+)"', client.get("/rulings/").text))
    assert published >= {f"R{n}" for n in range(1, 176)} | {f"E{n}" for n in range(1, 23)}
    linked = set(re.findall(r'href="/rulings/#(\w+)"', client.get("/techniques/").text))
    assert {key for entry in entries().values() for key in entry.rulings} <= linked <= published


def test_rulings_cite_only_rulings_that_exist():
    cited = {
        key for ruling in rulings().values() for key in re.findall(r"\b[RE]\d+\b", ruling.text + ruling.ours)
    }
    assert {"R115", "E1"} <= cited <= rulings().keys()


@pytest.mark.django_db
def test_an_entry_shows_its_rulings_and_marks_those_that_are_ours(client):
    page = client.get("/techniques/book/multi-form/").text
    assert "Multi-Form: splitting" in page
    assert "Ours: the book is silent" in page


def test_a_world_without_dragon_world_starts_at_the_builder(client_for, owner):
    offer("rage")
    page = client_for(owner).get("/techniques/", follow=True)
    assert (page.status_code, page.redirect_chain) == (200, [("/techniques/new/", 302)])
