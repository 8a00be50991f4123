import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonworld.rules.games import games
from dragonworld.world.rest.writing import encode
from dragonworld.world.services import worlds
from techniques.forum.writing import BBCODE
from tests.api.client import Api, exact
from tests.battles import factories
from tests.sheets.factories import assert_ledger_adds_up, make_character
from tests.techniques.factories import make_text


@given(
    st.integers() | st.integers(2**53 - 2, 2**53 + 2) | st.integers(min_value=10**29),
    st.sampled_from([1, -1]),
)
def test_every_whole_number_reaches_javascript_exactly(size, sign):
    number = size * sign
    read = json.loads(encode({"all": [number, 0.1 + 0.2, f",{number}", True]}), parse_int=exact)
    assert read == {"all": [number if abs(number) < 2**53 else str(number), 0.1 + 0.2, f",{number}", True]}


@pytest.mark.parametrize("sent", [10**30, str(10**30), "10^30", "1e30", f" {10**30:,} "])
def test_a_power_level_is_sent_in_any_form_and_comes_back_as_digits(owner, sent):
    sheet = Api(owner).post("characters/", {"name": "Zeno", "draft": True, "power_level": sent})
    assert sheet["profile"]["power_level"] == sheet["build"]["current_power_level"] == str(10**30)


@pytest.mark.parametrize("game", [game for game in games() if game != "dragon-world"])
def test_the_largest_typed_in_numbers_go_through_a_sheet_and_a_fight(game, owner):
    factories.offer(game)
    api = Api(owner)
    asks = next(each for each in api.get("games/") if each["key"] == game)["sheet_asks"]
    largest = max((ask for ask in asks if ask["kind"] == "number"), key=lambda ask: int(ask["most"]))
    answers = {largest["name"]: str(min(10**30 + 1, int(largest["most"])))}
    sheet = api.post("characters/", {"name": "Zeno", "game": game, "answers": answers})
    assert str(sheet["answers"][largest["name"]]) == answers[largest["name"]]
    file = api.get(f"characters/{sheet['profile']['id']}/export/")
    assert api.post("characters/import/", {"file": file})["sheet"]["answers"] == sheet["answers"]
    assert api.post("practice/", {"character": sheet["profile"]["id"]})["board"]["cards"]


def test_a_character_is_built_and_approved_from_start_to_finish(owner, gm):
    player, judge = Api(owner), Api(gm)
    path = f"characters/{player.post('characters/', {'name': 'Goku', 'race': 'Saiyan'})['profile']['id']}/"
    player.put(path + "ranks/combat/", {"rank": 8})
    player.put(path + "ranks/mobility/", {"rank": 8})
    assert "Skill Points" in player.put(path + "ranks/ki_control/", {"rank": 8}, status=400)["message"]
    player.post(path + "slots/premade/", {"slug": "ki-shield"})
    slot = player.post(path + "slots/custom/", {"name": "Solar Lance"})["slots"][1]
    player.post(f"{path}approval/", {"note": "Please"})
    verdict = f"requests/{slot['request_id']}/verdict/"
    assert judge.post(verdict, {"verdict": "changes"}, status=400)["field"] == "reason"
    judge.post(verdict, {"verdict": "changes", "reason": "Describe it"})
    player.put(f"{path}slots/{slot['id']}/", {"name": "Solar Lance", "description": "Bright."})
    waiting = [request["id"] for request in judge.get("requests/?state=waiting")["results"]]
    result = judge.post("requests/approve/", {"requests": [*waiting, 0]})
    assert result == {"approved": 2, "refused": {"0": "There is no such request."}}
    sheet = player.get(path)
    assert sheet["profile"]["approved"]
    assert [(slot["name"], slot["learned"]) for slot in sheet["slots"]] == [
        ("Ki Shield", True),
        ("Solar Lance", True),
    ]
    assert sheet["build"]["ranks"]["combat"] == 8
    notices = player.get("me/inbox/?read=false&topic=verdict")["results"]
    assert len(notices) == 3
    player.post("me/inbox/read/", {"through": notices[1]["id"]})
    assert player.get("me/inbox/?read=false")["results"] == notices[:1]


@pytest.mark.parametrize("change", [{"power_level": 9001}, {"skill_points": 40}, {"bot_level": "easy"}])
def test_what_a_player_cannot_set_is_refused_and_not_passed_over(owner, change):
    refusal = Api(owner).patch(f"characters/{make_character(owner).pk}/", change, status=400)
    assert [refusal["field"]] == list(change)


def test_an_approved_characters_alignment_goes_to_a_gm(owner):
    api, path = Api(owner), f"characters/{make_character(owner).pk}/"
    assert api.patch(path, {"name": "Goku"}) == {"request": None}
    assert api.patch(path, {"alignment": "evil"})["request"]["state"] == "waiting"
    assert [api.get(path)["profile"][name] for name in ("name", "alignment")] == ["Goku", "neutral"]


def test_a_gms_edit_shows_in_the_ledger(owner, gm):
    hero, judge = make_character(owner), Api(gm)
    gear = judge.post("gear/", {"name": "Nimbus", "price": 100})["id"]
    changes = {"zeni": "10^20", "ranks": {"combat": 2}, "add": {"gear": gear}, "wounds": {"tail": "severed"}}
    made = judge.post(f"characters/{hero.pk}/corrections/", {"reason": "A quest", **changes})
    assert len(made) == 4
    assert Api(owner).get(f"characters/{hero.pk}/ledger/?size=4")["results"] == made[::-1]
    assert_ledger_adds_up(hero)


def test_an_export_imports_as_the_same_build(owner):
    api = Api(owner)
    hero = make_character(owner, power_level=10**30, skills={"combat": "B"}, techniques=["ki-shield"])
    file = api.get(f"characters/{hero.pk}/export/")
    copy = api.post("characters/import/", {"file": file, "role": "draft"})
    assert (copy["left_out"], api.get(f"characters/{copy['sheet']['profile']['id']}/export/")) == ([], file)


def test_a_pasted_technique_that_was_not_all_read_is_kept_only_when_named(owner):
    api, first = Api(owner), BBCODE.technique(make_text("Lance"))
    post = {"post": f"{first}\nName: Spear\nType: Offense, Signature, Single\nEffects: wibble"}
    assert [each["doubtful"] for each in api.post("techniques/check/", post)["techniques"]] == [False, True]
    kept = api.post("techniques/paste/", post)
    assert kept["drafts"] == ["Lance"]
    assert kept["refusals"] == ["Spear was left out. Could not read “wibble” as an effect."]
    nameless = api.post("techniques/paste/", {"post": "Type: Signature, Single"})
    assert nameless["refusals"] == ["Technique 0 was left out. It has no Name line."]
    assert api.post("techniques/paste/", post | {"take": [1]})["drafts"] == ["Spear"]


def test_a_gm_changes_only_the_settings_named(gm):
    api = Api(gm)
    worlds.current()
    before = api.get("world/")
    changes = {"turn_hours": 48, "quarter_exp": 5, "starting_power": str(10**20), "open_signup": False}
    assert api.patch("world/", changes) == before | {"settings": before["settings"] | changes}
    assert api.patch("world/", {"name": "Namek", "quarter_days": 0}, status=400)["field"] == "quarter_days"
    assert api.patch("world/", {"age": 750, "quarter": 2})["date"] == "Q3, Age 750"
    assert api.get("world/")["settings"]["name"] == before["settings"]["name"]
