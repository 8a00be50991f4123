import msgspec
import pytest

from dragonworld.rules.board import SPECTATOR, Viewer
from dragonworld.rules.dice import RandomDice
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.games import games
from dragonworld.rules.moves import Entrant


def shown(stats):
    return {stat.label: stat.value for stat in stats}


def sheet(game, **fields):
    return shown(games()[game].describe_sheet(fields))


def power(**build):
    return shown(games()["power-ratio"].describe_technique(build))


def start(game, house=None, **fields):
    lineup = [Entrant("ana", "Ana", "a", fields), Entrant("bo", "Bo", "b", {})]
    return games()[game].start(lineup, house or {}, RandomDice())[0]


def test_a_blank_resource_is_full():
    assert sheet("rage", max_hp=5000)["HP"] == "5,000 / 5,000"
    assert sheet("rage", max_hp=5000, hp=None, mp=0)["MP"] == "0 / 600"


def test_modifier_3_and_15_ranks_deal_4_to_11():
    stats = sheet("martial-styles", str_modifier=3, ranks=15, melee=2)
    assert (stats["Damage"], stats["Attack"]) == ("4–11", "+3")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1d6(T)", "2d6"),
        (" D10 + 1d4 (bt) − 2(T) ", "1d10+3d4-4"),
        ("1 d 6 ( T ) – 2", "2d6-2"),
        ("１d8＋-1", "1d8-1"),
        ("+7", "7"),
        ("2d8+1+2", "2d8+3"),
    ],
)
def test_dbu_dice_are_multiplied_by_their_tier(written, read):
    assert sheet("dbu", strike=written, tier=2, base_tier=3)["Strike"] == read


@pytest.mark.parametrize(
    "written", ["", "ten", "1d", "1d6 2", "1d6+", "0d6", "1d1", "-1d6", "1d6(X)", "101d6(T)"]
)
def test_dbu_dice_that_cannot_be_rolled_are_refused(written):
    with pytest.raises(Invalid, match="Wound") as error:
        sheet("dbu", wound=written, tier=2)
    assert error.value.path == ("wound",)


@pytest.mark.parametrize(
    ("game", "fields", "path"),
    [
        ("rage", {"hp": 1001}, ("hp",)),
        ("rage", {"z_tokens": 2}, ("z_tokens",)),
        ("dbu", {"life": 0}, ("life",)),
        (
            "dbu",
            {"techniques": [{"id": "a", "area": "cone", "magnitude": 0}]},
            ("techniques", 0, "magnitude"),
        ),
        ("martial-styles", {"techniques": [{"id": "a"}, {"id": "a"}]}, ("techniques", 1)),
        ("martial-styles", {"techniques": ["kick"]}, ("techniques", 0)),
        ("power-ratio", {"skill": "0"}, ("skill",)),
        ("power-ratio", {"villainy": "evil", "vices": ["bully"]}, ("vices",)),
        (
            "power-ratio",
            {"budget": 3, "techniques": [{"id": "a", "power": "multiform", "amount": 4}]},
            ("budget",),
        ),
    ],
)
def test_an_illegal_sheet_is_refused_at_its_field(game, fields, path):
    with pytest.raises(Invalid) as error:
        sheet(game, **fields)
    assert error.value.path == path


@pytest.mark.parametrize(
    ("fields", "base", "karma"),
    [
        ({"traits": ["bald"]}, "200", "0"),
        ({"villainy": "mean", "vices": ["bully"]}, "200", "-1"),
        ({"villainy": "diabolical", "vices": ["bully", "gloats", "killer"], "traits": ["bald"]}, "500", "-3"),
    ],
)
def test_villainy_and_baldness_multiply_base_power(fields, base, karma):
    stats = sheet("power-ratio", base_power=100, **fields)
    assert (stats["Power"], stats["Karma"]) == (base, karma)


@pytest.mark.parametrize(
    ("base", "lifts"), [(399, "less than a hill"), (400, "a small hill"), (3400, "a pyramid")]
)
def test_telekinesis_lifts_by_power(base, lifts):
    techniques = [{"id": "lift", "power": "telekinesis"}]
    assert sheet("power-ratio", base_power=base, techniques=techniques)["Telekinesis lifts"] == lifts


def test_a_mode_skill_starts_at_minus_its_multiplier():
    assert power(power="mode", amount="1.5")["Mode Skill"] == "-1.5"


@pytest.mark.parametrize(
    ("build", "cost"),
    [
        ({"base_cost": 3, "variations": ["long-start", "slow", "no-finesse"]}, "-0.5"),
        ({"variations": ["infinite", "fast", "armor-piercing", "seeking"]}, "6"),
        ({"variations": ["remote-control"], "area": "car", "nonlethal": "annoying"}, "2"),
        ({"area": "planet", "nonlethal": "incapacitating"}, "7"),
        ({"power": "power-up", "base_cost": 4, "variations": ["awaken"]}, "3"),
        ({"power": "mode", "amount": 3, "training": 5}, "5"),
        ({"power": "multiform", "amount": 4}, "4"),
        ({"power": "regeneration", "base_cost": 2, "variations": ["automatic"], "immortal": "cell"}, "12"),
        ({"power": "sense-ki", "amount": 3, "variations": ["inner-sight"]}, "5"),
        ({"power": "telepathy"}, "1"),
    ],
)
def test_a_power_costs_what_the_text_says(build, cost):
    assert power(**build)["Cost"] == cost


@pytest.mark.parametrize(
    "build",
    [
        {"variations": ["awaken"]},
        {"variations": ["seeking", "no-finesse"]},
        {"power": "mode", "area": "car"},
        {"power": "multiform", "amount": "2.5"},
        {"power": "regeneration", "amount": 1},
    ],
)
def test_a_power_takes_only_its_own_variations(build):
    with pytest.raises(Invalid):
        power(**build)


@pytest.mark.parametrize(
    ("game", "fields", "secret"),
    [("rage", {"z_tokens": 1}, "Z ★"), ("power-ratio", {"traits": ["tough"]}, "Tough")],
)
def test_tokens_and_traits_are_shown_only_to_those_who_may_read_the_sheet(game, fields, secret):
    state = start(game, **fields)
    viewers = (SPECTATOR, Viewer(frozenset(["bo"])), Viewer(frozenset(["ana"])), Viewer(gm=True))
    assert [secret in repr(games()[game].view(state, viewer)) for viewer in viewers] == [
        False,
        False,
        True,
        True,
    ]


def test_a_fight_that_would_be_over_at_once_does_not_start():
    with pytest.raises(Refused):
        start("dbu", {"out_at": 10}, life=10)


@pytest.mark.parametrize("key", ["rage", "dbu", "martial-styles", "power-ratio"])
def test_a_fight_saved_before_a_house_rule_existed_takes_its_default(key):
    state = start(key, {"order": "rolled"})
    saved = msgspec.json.encode(msgspec.to_builtins(state) | {"house": {"order": "rolled"}})
    assert msgspec.json.decode(saved, type=games()[key].state_type) == state
