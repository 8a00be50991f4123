import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dragonworld.rules.games import games
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from sheets.forms.corrections import parts_for
from sheets.forms.growth import REQUESTS
from sheets.models import Character, Gear
from sheets.services import characters
from techniques.services import queue
from tests.sheets.factories import credit, fresh, make_character, picture, stocked
from tests.techniques.factories import judge, teach

NEW = {"name": "Goku", "alignment": "good", "power_level": "1,000"}
TOKEN = {"csrfmiddlewaretoken": "one rendering"}


def page_of(character, rest=""):
    return character.get_absolute_url() + rest


def as_shown(response):
    """What the browser would send for the page's form, untouched."""
    data = {}
    for field in response.context["form"]:
        if field.value() not in (None, False) or (field.value() == 0 and field.widget_type != "checkbox"):
            data[field.html_name] = data[field.html_initial_name] = field.value()
    return data


def test_a_double_click_makes_one_character_and_one_purchase(client_for, owner):
    client, weapon = client_for(owner), stocked("Piercing Weapon")
    for _click in range(2):
        assert client.post("/characters/new/", NEW | TOKEN | {"portrait": picture()}).status_code == 302
    goku = Character.objects.get()
    assert client.get(goku.portrait_url)["Content-Type"] == "image/webp"
    credit(goku, zeni=9000)
    for token in ("first", "first", "second"):
        client.post(page_of(goku, "shop/"), {"gear": weapon.pk, "csrfmiddlewaretoken": token})
    assert goku.holdings.count() == 2


def test_a_bad_portrait_makes_nobody_and_keeps_what_was_typed(client_for, owner):
    broken = picture()
    broken.truncate(20)
    response = client_for(owner).post(
        "/characters/new/", NEW | TOKEN | {"story": "Long ago", "portrait": broken}
    )
    assert "not a whole JPEG" in response.text
    assert "Long ago" in response.text
    assert not Character.objects.exists()


def test_with_one_game_no_page_speaks_of_games(client_for, owner):
    goku = make_character(owner)
    for url in ("/characters/", "/characters/new/", page_of(goku)):
        main = client_for(owner).get(url).text.partition("<main")[2].partition("</main>")[0]
        assert not any(game.name in main for game in games().values())


def test_lists_show_no_private_sheet(client_for, owner, other, gm):
    make_character(owner, "Hidden")
    make_character(owner, "Shown", shared=True)
    for user, sees_hidden in ((None, False), (other, False), (owner, True), (gm, True)):
        text = client_for(user).get("/characters/?all&q=GOKU").text
        assert ("Shown" in text, "Hidden" in text) == (True, sees_hidden)


def test_names_stay_text(client_for, owner):
    goku = make_character(
        owner, '<b id="x">', race="<i id=x>", story="<u id=x>", evolved={"combat": "<s id=x>"}
    )
    for rest in ("", "ledger/", "edit/", "give/", "shop/"):
        assert not re.search(r"<\w id=\W?x", client_for(owner).get(page_of(goku, rest)).text)


def test_namesakes_are_told_apart_and_never_guessed(client_for, owner, other, gm):
    client, goku = client_for(owner), make_character(owner, "Goku", zeni=10)
    first, second = make_character(other, "Trunks"), make_character(gm, "trunks")
    assert "Several have that name" in client.post(page_of(goku, "give/"), {"to": "TRUNKS", "zeni": 1}).text
    offered = re.findall('value="(.+?)"', client.get("/characters/names/?q=trun").text)
    assert sorted(offered) == [f"Trunks (vegeta) #{first.pk}", f"trunks (kami) #{second.pk}"]
    client.post(page_of(goku, "give/"), {"to": max(offered), "zeni": 1})
    assert (fresh(first).zeni, fresh(second).zeni) == (0, 1)


def test_every_request_can_be_sent_read_and_approved(client_for, owner, gm):
    goku = make_character(owner)
    typed = {"gear": stocked("Oozaru").pk, "combat": 2, "skill": "combat", "name": "Ego", "wish": "A turtle"}
    for tab in REQUESTS:
        url = page_of(goku, f"ask/{tab}/")
        client_for(owner).post(url, as_shown(client_for(owner).get(url)) | typed | {"power_level": "9 001"})
        asked = queue.waiting().get()
        assert "Could pay" in client_for(gm).get(queue.review_url(asked)).text
        judge(asked, gm)
    goku = fresh(goku)
    assert (goku.power_level, goku.skill_points, goku.evolved) == (9001, 21, {"combat": "Ego"})
    assert goku.ledger.filter(what="A turtle").exists()


@pytest.mark.parametrize("game", games())
def test_an_untouched_gms_edit_changes_nothing(client_for, owner, gm, game):
    worlds.current()
    World.objects.update(games=[game])
    goku, client = characters.create(by=owner, name="Goku", game=game), client_for(gm)
    for tab in parts_for(goku):
        url = page_of(goku, f"correct/{tab}/")
        assert (
            "Nothing has changed" in client.post(url, as_shown(client.get(url)) | {"reason": "Why not"}).text
        )


def test_a_gms_edit_leaves_alone_what_changed_while_it_was_open(client_for, owner, gm):
    goku, client = make_character(owner, zeni=100), client_for(gm)
    shown = as_shown(client.get(url := page_of(goku, "correct/values/")))
    credit(goku, zeni=-60)
    client.post(url, shown | {"exp": "1 000", "reason": "A quest"})
    assert (fresh(goku).zeni, fresh(goku).exp) == (40, 1000)


def test_each_page_of_the_ledger_shows_true_balances(client_for, owner):
    goku = make_character(owner)
    for _ in range(30):
        credit(goku, zeni=10)
    pages = [client_for(owner).get(page_of(goku, f"ledger/?only=zeni&page={n}")) for n in (1, 2)]
    assert [balance for page in pages for _, balance in page.context["rows"]] == list(range(300, 0, -10))
    assert "match the sheet" in pages[0].text
    Character.objects.update(zeni=1)
    assert "differ from the sheet" in client_for(owner).get(page_of(goku, "ledger/")).text


@pytest.mark.parametrize("rest", ["", "ledger/", "shop/", "give/", "export/"])
def test_a_fuller_sheet_takes_no_more_queries(client_for, owner, gm, rest):
    client, counts = client_for(owner), []
    for size in (1, 4):
        goku = make_character(
            owner, skills={"combat": "C"}, gear=[stocked("Z-Sword"), *Gear.objects.all()[:size]]
        )
        for number in range(size):
            teach(goku, gm, f"Beam {number}")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page_of(goku, rest)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_new_sheet_says_why_it_lacks_the_power_level_that_was_typed(client_for, owner):
    client, typed = client_for(owner), {"name": "Goku", "alignment": "good"}
    pages = [
        client.post(reverse("character-new"), typed | {"power_level": n}, follow=True) for n in (9001, 1000)
    ]
    assert ["asked for a Power Level of 9,001. Until then it is 1,000" in p.text for p in pages] == [
        True,
        False,
    ]
    assert all(page.redirect_chain for page in pages)
