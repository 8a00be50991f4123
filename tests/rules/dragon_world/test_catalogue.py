import ast
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from dragonworld.rules import dragon_world
from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Kind, Tag
from dragonworld.rules.dragon_world.custom import MAIN_EFFECTS, MENUS, STATUS_OPTIONS
from dragonworld.rules.dragon_world.techniques.define import EVERYONES, PARTS
from dragonworld.rules.errors import Invalid
from tests.scripts.playing import fights_in

HERE = Path(__file__).parent
FIGHTS = [param.values[0] for param in fights_in(HERE)]


def is_tested(entry):
    """Whether a script uses it and then checks something. One with no move is tested by its refusal."""
    has_moves = any(hasattr(part, "slug") for part in (PARTS[entry.slug] if entry.slots else EVERYONES))
    return any(
        any("expect" in later for later in fight["steps"][place:]) if has_moves else step.get("refused")
        for fight in FIGHTS
        for place, step in enumerate(fight["steps"])
        if entry.slug in (step.get("use"), step.get("using")) and not (has_moves and step.get("refused"))
    )


def techniques_named_in(source):
    """By a slug or a name in any string but a docstring, or by an import."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    imports = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return [module for module in imports if ".techniques" in module] + [
        entry.slug
        for entry in CATALOGUE.values()
        if any(text == entry.slug or re.search(rf"\b{entry.name}\b", text) for text in texts)
    ]


def test_the_catalogue_has_the_books_68_techniques():
    """At least, so that adding a technique leaves this test alone."""
    for kind, printed in zip(Kind, (14, 11, 21, 9, 7, 6), strict=True):
        assert sum(entry.kind is kind for entry in CATALOGUE.values()) >= printed


@pytest.mark.parametrize("entry", CATALOGUE.values(), ids=CATALOGUE)
def test_every_technique_has_a_description_rulings_and_a_test(entry):
    assert len(entry.description) > 20
    assert entry.rulings
    assert set(entry.requires) <= set(CATALOGUE)
    assert is_tested(entry)


@pytest.mark.parametrize("change", [{"description": ""}, {"slug": "wolf-fang-fist"}])
def test_a_technique_without_a_description_or_a_test_fails_that_check(change):
    with pytest.raises(AssertionError):
        test_every_technique_has_a_description_rulings_and_a_test(replace(CATALOGUE["guard"], **change))


@pytest.mark.parametrize("effect", sorted({*MAIN_EFFECTS, *STATUS_OPTIONS} - {"none"}))
def test_every_main_effect_and_status_option_has_a_test(effect):
    known = (
        one for fight in FIGHTS for fighter in fight["fighters"] for one in fighter.get("techniques", ())
    )
    assert any(isinstance(one, dict) and effect in one.values() for one in known)


def test_every_ruling_about_a_fight_is_named_by_a_test():
    tests = [*HERE.rglob("*.yaml"), *HERE.glob("test_*.py")]
    named = set(re.findall(r"\bR(\d+)\b", " ".join(path.read_text() for path in tests)))
    between_fights = {4, 149}  # the site's business
    assert set(range(1, 176)) - set(map(int, named)) <= between_fights


def test_the_turn_loop_and_the_attack_pipeline_name_no_technique():
    package = Path(dragon_world.__file__).parent
    core = [
        *(package / f"{name}.py" for name in ("turn", "gate", "prompts", "scene", "actions", "moves")),
        *package.glob("attacks/*.py"),
    ]
    assert {path.name: named for path in core if (named := techniques_named_in(path.read_text()))} == {}
    assert techniques_named_in("slug == 'guard' or f'{user} uses Kiai'") == ["guard", "kiai"]


def test_the_third_rung_of_each_ladder_needs_the_second():
    """E1."""
    assert CATALOGUE["dragon-rush"].requires == ()
    assert CATALOGUE["dragon-burst-rush"].requires == ("dragon-rush",)
    assert CATALOGUE["ki-barrier"].requires == ("ki-shield",)
    assert CATALOGUE["multi-afterimage"].requires == ("afterimage",)


def test_entries_show_their_numbers_and_tags():
    kamehameha = CATALOGUE["kamehameha"]
    assert (kamehameha.damage, kamehameha.cost, kamehameha.tags) == ("5d8+6", "15 Ki", (Tag.SPECIAL,))
    assert CATALOGUE["heal"].tags == (Tag.MYSTIC, Tag.TEAM)
    assert [(tier.trips, tier.passengers) for tier in CATALOGUE["kai-kai"].tiers] == [
        (1, 0),
        (2, 1),
        (4, None),
    ]


@pytest.mark.parametrize(
    ("build", "damage", "cost", "chance"),
    [
        (("signature", "single", "none", "none"), "2d8+4", "15 Ki", None),
        (("signature", "area", "overwhelming", "extra-damaging"), "8d8+4", "30 Ki and 60 HP", None),
        (("finisher", "area", "overwhelming", "paralyzing"), "7d12+10", "40 Ki and 90 HP", "30%"),
        (("finisher", "single", "slashing", "crippling"), "2d12+2d4+10", "20 Ki", "50%"),
        (("signature", "multi", "damaging", "bleeding"), "3d8+4", "30 Ki, +10 Ki a target past two", "30%"),
        (("finisher", "single", "sacrificing", "none"), "2d12+10", "All HP and Ki", None),
    ],
)
def test_a_custom_technique_shows_its_dice_cost_and_chance(build, damage, cost, chance):
    stats = {
        stat.label: stat.value for stat in RULESET.describe_technique(dict(zip(MENUS, build, strict=True)))
    }
    assert (stats["Damage"], stats["Cost"], stats.get("Status chance")) == (damage, cost, chance)


def test_the_only_illegal_build_is_a_sacrificing_signature():
    illegal = set()
    for build in product(*MENUS.values()):
        try:
            RULESET.describe_technique(dict(zip(MENUS, build, strict=True)))
        except Invalid:
            illegal.add((build[0], build[2]))
    assert illegal == {("signature", "sacrificing")}
