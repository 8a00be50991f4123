import pytest

from battles.lab import running
from battles.lab.findings import design_of
from battles.models import Study
from tests.battles.lab.factories import finish, new_study
from tests.sheets.factories import make_character

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(client_for, owner):
    return client_for(owner)


def test_a_private_sheet_is_neither_offered_nor_named(client, other, goku):
    secret = make_character(other, "Vegeta")
    page = client.get("/lab/", {"red": goku.pk, "blue": secret.pk}).text
    assert "Goku" in page
    assert "Vegeta" not in page
    assert "Vegeta" not in client.get("/lab/", {"q": "veg"}).text


def test_buttons_add_and_drop_fighters(client, goku, raditz):
    sent = {"red": [goku.pk, raditz.pk], "drop-red": 1, "add-blue": goku.pk}
    sides = client.post("/lab/", sent).context["sides"]
    assert {side: [one.name for one, _ in team] for side, team in sides.items()} == {
        "Red": ["Raditz"],
        "Blue": ["Goku"],
    }


def test_a_sweep_takes_numbers_as_people_type_them(client, goku, raditz):
    sent = {
        "red": goku.pk,
        "blue": raditz.pk,
        "sweep": "scale",
        "low": "4 million",
        "high": " 1,000 ",
        "run": "",
    }
    assert client.post("/lab/", sent).status_code == 302
    points = design_of(Study.objects.get()).points
    assert [(point.label, point.tick) for point in points[::8]] == [("1,000", "1k"), ("4,000,000", "4M")]


@pytest.mark.parametrize(("low", "reason"), [("lots", "number"), ("0", "goes from 1 to")])
def test_a_refusal_keeps_the_whole_form(client, goku, raditz, low, reason):
    sent = {"red": goku.pk, "blue": raditz.pk, "sweep": "scale", "low": low, "fights": 1000, "run": ""}
    response = client.post("/lab/", sent)
    assert reason in response.context["form"].errors["low"][0]
    assert f'value="{low}"' in response.text
    assert '<option value="1000" selected>' in response.text
    assert not Study.objects.exists()


@pytest.mark.parametrize("junk", ["", "\0", "-1", "9" * 30, "٣", "<b>"])
def test_junk_in_any_field_breaks_nothing(client, goku, raditz, junk):
    names = "q fights level first fighter number source target replaced replacements drop-red add-blue page"
    for kind in ("scale", "ranks", "swap", junk):
        sent = dict.fromkeys(names.split(), junk) | {"red": [goku.pk, junk], "blue": raditz.pk, "sweep": kind}
        assert client.post("/lab/", sent | {"run": ""}).status_code in (200, 302)


def test_the_page_asks_for_news_until_the_study_is_over(client, owner, goku, raditz):
    study = new_study(owner, [goku], [raditz])
    url = study.get_absolute_url()
    assert "under way" in client.get(url).text
    assert client.get(url, {"shown": 0}, headers=HTMX).status_code == 204
    running.advance()
    assert "hx-get" in client.get(url, {"shown": 0}, headers=HTMX).text
    last = client.get(url, {"shown": finish(study).fights}, headers=HTMX).text
    assert "Done: 6 fights." in last
    assert "hx-get" not in last


def test_names_stay_text(client, owner):
    rogue = make_character(owner, "<i>x</i>")
    study = finish(new_study(owner, [rogue], [rogue]))
    for url in (study.get_absolute_url(), f"/lab/?red={rogue.pk}&blue={rogue.pk}&sweep=ranks"):
        assert "<i>x" not in (page := client.get(url).text)
        assert "&lt;i&gt;x" in page
