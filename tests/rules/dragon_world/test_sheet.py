import pytest
from msgspec import to_builtins

from dragonworld.rules.dragon_world.gear import Gear, read_gear
from dragonworld.rules.dragon_world.power import at_rest
from dragonworld.rules.dragon_world.sheet import SKILLS, Skills, read_sheet
from dragonworld.rules.dragon_world.stock import STARTING_GEAR
from dragonworld.rules.errors import Invalid


@pytest.mark.parametrize(("lowest", "perks"), [(0, ""), (1, "F"), (4, "FEDC"), (6, "FEDCBA"), (8, "FEDCBA")])
def test_perks_follow_the_lowest_skill(lowest, perks):
    assert Skills.of(dict.fromkeys(SKILLS, 8) | {"mobility": lowest}).perks == tuple(perks)


def test_each_rank_of_intelligence_adds_one_slot():
    assert [Skills.of({"intelligence": rank}).slots for rank in (0, 1, 7, 8)] == [7, 8, 14, 15]


def test_words_are_read_in_any_letter_case_but_ids_and_names_are_kept():
    untidy = {
        "Skills": {"Ki Control": "c", "combat": None, "mobility": "None"},
        "techniques": ["Predator's Eye", {"id": "Ray", "name": "Big Ray", "Core": "Signature", "main": None}],
    }
    sheet = read_sheet(untidy)
    assert sheet.skills == Skills(ki_control="C")
    assert to_builtins(sheet.techniques) == (
        "predators-eye",
        {"id": "Ray", "core": "signature", "name": "Big Ray"},
    )


@pytest.mark.parametrize(
    ("sheet", "path", "reason"),
    [
        ({"techniques": ["kamehameah"]}, ("techniques", 0), "did you mean 'kamehameha'"),
        ({"skills": {"combta": "C"}}, ("skills", "combta"), "did you mean 'combat'"),
        ({"skills": {"combat": "Q"}}, ("skills", "combat"), "no rank 'Q'"),
        ({"power_level": 0}, ("power_level",), "from 1 to"),
        ({"hp": 101}, ("hp",), "from 1 to 100"),
        ({"tags": ["mistic"]}, ("tags", 0), "did you mean 'mystic'"),
        ({"techniques": [{"id": "guard", "core": "signature"}]}, ("techniques", 0, "id"), "taken"),
        (
            {"techniques": [{"id": "a", "core": "finisher", "main": "homming"}]},
            ("techniques", 0, "main"),
            "homing",
        ),
        ({"forms": [{"id": "a"}, {"id": "a"}]}, ("forms", 1, "id"), "taken"),
        ({"forms": [{"id": "a", "multiplier": 0}]}, ("forms", 0, "multiplier"), "above 0"),
        ({"forms": [{"id": "a", "multiplier": float("nan")}]}, ("forms", 0, "multiplier"), "such as 1.5"),
        ({"forms": [{"id": "a", "ki": -1}]}, ("forms", 0, "ki"), "from 0"),
        ({"items": [{"id": "a", "heal": "lots"}]}, ("items", 0, "heal"), "4d10"),
        ({"items": [{"id": "a", "damage_dice": "5"}]}, ("items", 0, "damage_dice"), "2d6"),
        ({"crippled": ["tail"], "severed": ["tail"]}, ("crippled",), "one wound"),
    ],
)
def test_a_bad_sheet_names_the_place_and_the_cause(sheet, path, reason):
    with pytest.raises(Invalid, match=reason) as caught:
        read_sheet(sheet)
    assert caught.value.path == path


def test_the_starting_gear_is_sound_and_gives_the_published_multipliers():
    kit = {f"{kind}s": [] for kind in ("form", "item", "trait")}
    for stock in STARTING_GEAR:
        kit[f"{stock.kind}s"].append(to_builtins(stock.gear))
    assert at_rest(read_sheet(kit | {"crippled": ["left-arm"]})) == (5000, 4500)


def test_a_gms_answers_keep_only_what_differs_from_the_defaults():
    assert read_gear({"multiplier": "4", "stacking": "add", "attack": 0}) == {
        "multiplier": 4,
        "stacking": "add",
    }


def test_gear_says_how_long_it_lasts():
    lasting = [Gear("aura", turns=turns).summary for turns in (0, 1, 2)]
    assert lasting == ["", "lasts 1 turn", "lasts 2 turns"]
