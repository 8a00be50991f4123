import pytest

from dragonworld.world.models import AuditEntry
from sheets.entrants import entrant_for
from sheets.models import Gear
from tests.sheets.factories import make_character, make_gear, stocked

ADD = "/admin/sheets/gear/add/"


def change_url(gear):
    return f"/admin/sheets/gear/{gear.pk}/change/"


def test_a_gm_defines_a_form_that_reaches_fights(client_for, gm, owner):
    typed = {
        "name": "Flight",
        "kind": "form",
        "multiplier": "1.5",
        "sustain": "5",
        "least_power": "3 million",
    }
    assert client_for(gm).post(ADD, typed | {"tags": ["tail"], "grants": ["kiai"]}).status_code == 302
    goku = make_character(owner, gear=[Gear.objects.get(name="Flight")])
    assert entrant_for(goku, "a", "a").sheet["forms"] == [
        {
            "id": "form-flight",
            "name": "Flight",
            "multiplier": "1.5",
            "sustain": 5,
            "least_power": 3_000_000,
            "tags": ["tail"],
            "grants": ["kiai"],
        }
    ]
    assert AuditEntry.objects.get().action == "Defined the form Flight"


def test_names_in_any_script_get_ids_of_their_own(client_for, gm):
    for name in ("如意棒", "筋斗雲"):
        client_for(gm).post(ADD, {"name": name, "kind": "item"})
    assert Gear.objects.filter(slug__in=["item", "item-2"]).count() == 2


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"name": " senzu   BEAN"}, "That name is taken"),
        ({"heal": "lots"}, "Write a number, a percentage or dice"),
        ({"multiplier": "0"}, "above 0"),
        ({"kind": "form", "price": "5"}, "Only an item can have a price"),
        ({"kind": "trait", "repair": "5"}, "only for items"),
        ({"is_open": "on"}, "Only a race"),
    ],
)
def test_a_fault_is_named_on_the_form(client_for, gm, typed, said):
    stocked("Senzu Bean")
    response = client_for(gm).post(ADD, {"name": "Bean", "kind": "item"} | typed)
    assert (response.status_code, said in response.text) == (200, True)


def test_saving_the_starting_gear_unchanged_changes_nothing(client_for, gm):
    client = client_for(gm)
    for gear in map(
        stocked, ["Potara Earrings", "Senzu Bean", "Kaioken ×4", "Magic Weapon (Bashing)", "Human"]
    ):
        form = client.get(change_url(gear)).context["adminform"].form
        shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
        assert client.post(change_url(gear), shown).status_code == 302
        assert Gear.objects.get(pk=gear.pk).effects == gear.effects


def test_what_is_held_keeps_its_kind_and_is_not_deleted(client_for, gm, owner):
    sword = stocked("Z-Sword")
    goku = make_character(owner, gear=[sword])
    assert (
        "its kind cannot change" in client_for(gm).post(change_url(sword), {"name": "Z", "kind": "form"}).text
    )
    client_for(gm).post(f"/admin/sheets/gear/{sword.pk}/delete/", {"post": "yes"})
    assert goku.holdings.get().gear.name == "Z-Sword"


def test_the_form_shows_each_things_own_values(client_for, gm):
    client, pole = client_for(gm), make_gear(effects={"dr": 77})
    assert 'value="77"' in client.get(change_url(pole)).text
    assert 'value="77"' not in client.get(ADD).text
    assert 'value="78"' in client.get(change_url(make_gear(effects={"dr": 78}))).text
