import re

import pytest

from tests.sheets.factories import fresh, make_character


@pytest.mark.parametrize(
    ("asked", "listed"),
    [
        ("", ["&lt;b&gt;", "Cell", "Goku", "Nappa"]),
        ("?show=nonsense&by=power", ["Cell", "Nappa", "Goku", "&lt;b&gt;"]),
        ("?show=unapproved", ["&lt;b&gt;"]),
        ("?show=dead", ["Nappa"]),
        ("?q=VEGETA", ["Nappa"]),
        ("?q=ok&show=playing", ["Goku"]),
    ],
)
def test_a_gm_finds_characters(client_for, gm, owner, other, asked, listed):
    make_character(owner, "Goku", power_level=2)
    make_character(owner, "<b>", power_level=1, approved=False)
    make_character(other, "Nappa", power_level=3, life="dead")
    make_character(None, "Cell", power_level=10**30)
    make_character(owner, "Departed fighter", life="deleted")
    page = client_for(gm).get(f"/admin/sheets/character/{asked}").text
    assert re.findall(r'/change/"><bdi>(.*?)<', page) == listed


def test_the_admin_cannot_write_to_a_character(client_for, gm, owner):
    goku = make_character(owner)
    response = client_for(gm).post(f"/admin/sheets/character/{goku.pk}/change/", {"zeni": 5, "name": "X"})
    assert (response.url, fresh(goku).zeni) == (f"/characters/{goku.pk}/correct/values/", 0)
