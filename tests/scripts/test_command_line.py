import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from dragonworld.scripts.cli import script

FIGHT = """\
name: Guard soaks part of two hits
fighters:
  - {id: ana, techniques: [kamehameha]}
  - {id: bo, skills: {mobility: C}}
steps:
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 12, damage: 1}}
  - {by: ana, use: energy-blasts, at: bo, with: [free], dice: {attack: 15, damage: [3, 4]}}
  - {by: ana, do: end}
  - {by: bo, use: guard, dice: {effect: [3, 4]}}
  - {by: bo, use: rapid-movement, refused: true}
  - {by: bo, do: resolve, expect: {bo: {hp: 97, ki: 90}, ana: {ki: 95}}}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("scripts") / "fight.yaml"

    def run(source, *flags):
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return CliRunner().invoke(script, [*flags, str(path)], catch_exceptions=False)

    return run


def test_a_script_prints_its_log_with_every_face(run):
    result = run(FIGHT)
    assert result.exit_code == 0
    assert "7 (2d6 [3, 4])" in result.stdout
    assert result.stdout.endswith("Fights: 1. Mismatches: 0.\n")


def test_the_command_needs_no_django(tmp_path):
    (tmp_path / "fight.yaml").write_text(FIGHT)
    program = "import sys; sys.modules['django'] = None; from dragonworld.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "script", tmp_path / "fight.yaml"], capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hp: 97", "hp: 96", "fight.yaml:11: step 6: bo.hp: expected 96, got 97"),
        ("ki: 90", "incoming: [{roll: 1}]", 'bo.incoming: expected [{"roll": 1}], got []'),
        ("ana: {ki: 95}", "result: ana", 'result: expected "ana", got null'),
        ("ana: {ki: 95}", "ana-2: {ki: 95}", "ana-2: is not on the field"),
        (", refused: true", "", "fight.yaml:10: step 5: refused: "),
        ("do: end", "do: end, refused: true", "expected a refusal, but the step was allowed"),
    ],
)
def test_a_mismatch_exits_with_1_and_json_checks_nothing(run, old, new, message):
    result = run(FIGHT.replace(old, new))
    assert result.exit_code == 1
    assert message in result.stderr
    assert run(FIGHT.replace(old, new), "--json").exit_code == 0


def test_json_is_one_line_per_fight_with_a_report_per_step(run):
    first, second = map(json.loads, run(f"{FIGHT}---\n{FIGHT}---\n", "--json").stdout.splitlines())
    assert first == second
    assert [step["refused"] is not None for step in first["steps"]] == [False] * 4 + [True, False]
    guarding = first["steps"][3]
    assert (guarding["turn"], guarding["result"]) == ("bo", None)
    assert guarding["fighters"]["bo"] == {
        "hp": 100,
        "max_hp": 100,
        "ki": 90,
        "max_ki": 100,
        "temp_hp": 10,
        "attack": 0,
        "defense": 12,
        "power_level": 1000,
        "league": {"ana": 0},
        "state": "fighting",
        "statuses": [],
        "incoming": [
            {"by": "ana", "technique": "physical-strikes", "roll": 12, "damage": 4, "critical": False},
            {"by": "ana", "technique": "energy-blasts", "roll": 15, "damage": 9, "critical": False},
        ],
    }


@pytest.mark.parametrize(
    "source",
    [
        FIGHT.replace("\n", "\r\n").encode("utf-8-sig"),
        FIGHT.replace("\n", "\r\n").encode("utf-16"),
        f"# a title\n\n---\n{FIGHT}\n\n...\n",
        FIGHT.replace("physical-strikes", "Physical Strikes").replace("by: ana", "By: Ana"),
        FIGHT.replace("[kamehameha]", "[Kamehameha]").replace("mobility: C", "Mobility: c"),
        FIGHT.replace("with: [free]", "with: free").replace("at: bo", "at: [bo]").replace("12,", "012,"),
        FIGHT.replace("{attack: 12,", "{<<: {attack: 12},"),
        FIGHT.replace("use: guard", "use: guard, at: , refused: ").replace("id: bo", "id: bo, side: "),
    ],
    ids=["notepad", "utf-16", "title", "names", "sheet", "lists", "merge", "blanks"],
)
def test_a_script_as_people_save_and_type_it_reads_the_same(run, source):
    assert run(source, "--json").output == run(FIGHT, "--json").output


def test_names_in_any_script_and_huge_power_levels(run):
    source = (
        f"fighters:\n- id: 悟空\n  power_level: {10**30:,}\n- id: فيجيتا\nsteps:\n- by: 悟空\n  do: start"
    )
    goku = json.loads(run(source, "--json").stdout)["steps"][0]["fighters"]["悟空"]
    assert (goku["power_level"], goku["league"]) == (10**30, {"فيجيتا": 10**27})


BOMB = "a0: &a0 [x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "use: guard",
            "use: kamehameah",
            ":9: steps[4].use: no technique 'kamehameah'; did you mean 'kamehameha'?",
        ),
        (
            "[kamehameha]",
            "[kamehameah]",
            ":3: fighters[1].techniques[1]: no technique 'kamehameah'; did you mean",
        ),
        ("use: guard", "use: guard, tims: 2", "no key 'tims'; did you mean 'times'?"),
        ("by: bo, use: guard", "by: bob, use: guard", "no fighter 'bob'; did you mean 'bo'?"),
        ("use: guard", "use: [guard]", "expected the name of a technique, got a list"),
        ("use: guard", "use: guard, do: end", "either 'do' or 'use'"),
        ("use: guard", "use: guard, times: 99999999999", "steps[4].times: expected a whole number from"),
        ("use: guard", "use: guard, times: true", "steps[4].times: expected a whole number from"),
        ("use: guard", "use: guard, use: rush", ":9: 'use' is given twice"),
        ("effect: [3, 4]", "effect: [3, 7]", ":9: steps[4].dice.effect: a d6 has no face 7"),
        ("effect: [3, 4]", "effect: 0", "a face is a whole number from 1 up, not '0'"),
        ("effect: [3, 4]", "efect: 3", "did you mean 'effect'?"),
        ("refused: true", "refused: maybe", "steps[5].refused: Expected `bool`, got `str`"),
        ("hp: 97", "hpp: 97", "steps[6].expect.bo.hpp: no key 'hpp'; did you mean 'hp'?"),
        ("hp: 97", "hp: lots", "steps[6].expect.bo.hp: expected a number, got 'lots'"),
        ("hp: 97", "attack: false", "steps[6].expect.bo.attack: expected a number, got false"),
        ("hp: 97", "statuses: stunned", "expect.bo.statuses: expected a list, got 'stunned'"),
        ("ana: {ki: 95}", "ana: 95", "expect.ana: expected keys and values, got '95'"),
        ("ana: {ki: 95}", "turn: bob", "expect.turn: no fighter 'bob'; did you mean 'bo'?"),
        ("do: end", "do: end, expect: []", "steps[3].expect: Expected `object`, got `array`"),
        ("use: guard", "use: guard, amount: -1", "expected a whole number from 0 up, got '-1'"),
        ("mobility: C", "mobility: Q", ":4: fighters[2].skills"),
        ("id: bo,", "id: bo, power_level: lots,", ":4: fighters[2].power_level"),
        ("id: bo,", f"id: bo, power_level: {'9' * 5000},", ":4: a number may have at most 200 digits"),
        ("id: bo,", "id: ana,", "two fighters have the id 'ana'"),
        ("id: bo,", "id: bo, side: ana,", "at least two sides"),
        ("id: bo,", "id: turn,", "fighters[2].id: a fighter's id may"),
        ("fighters:", "game: rag\nfighters:", "no game 'rag'"),
        ("fighters:", "house: {nonsense: 1}\nfighters:", "no house rule 'nonsense'"),
        ("fighters:", "format: 2\nfighters:", "reads format 1 only"),
        ("steps:\n", "steps:\n  - end\n", ":6: steps[1]: expected keys and values, got 'end'"),
        ("steps:\n", "steps: [\n", "not valid YAML"),
        ("name: Guard", "```yaml\nname: Guard", ":1: not valid YAML at '```yaml'"),
        ("steps:\n", "steps:\n\t- end\n", ":6: not valid YAML at '\\t- end'"),
        ("name: Guard", "name: !!python/object:os.system Guard", ":1: a script has no YAML tags"),
        (FIGHT, "", "there is no fight in this file"),
        (FIGHT, BOMB, "with its aliases written out"),
        (FIGHT, "fighters: &loop [*loop]", "with its aliases written out"),
        (FIGHT, "[" * 13 + "]" * 13, "nested more than 12 deep"),
        (FIGHT, "[" * 100_000, "nest"),
        (FIGHT, "#" * 2_000_001, "at most 2,000,000 bytes"),
        (FIGHT, "name: a\n\0", ":2: control characters are not allowed"),
    ],
    ids=lambda text: text[:30],
)
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_bad_file_exits_with_2_and_names_the_place_and_cause(run, old, new, message, flags):
    result = run(FIGHT.replace(old, new), *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "fight.yaml" in result.stderr
    assert message in result.stderr


def test_a_missing_file_is_a_bad_file(tmp_path):
    result = CliRunner().invoke(script, [str(tmp_path / "gone.yaml")])
    assert result.exit_code == 2
    assert "gone.yaml: No such file" in result.stderr


@pytest.mark.parametrize(
    "step", ["use: super-kamehameha, at: bo", "use: kamehameha", "use: kamehameha, at: ana"]
)
def test_what_the_rules_forbid_is_a_refusal_and_not_a_bad_file(run, step):
    source = FIGHT.replace("steps:\n", f"steps:\n  - {{by: ana, {step}, refused: true}}\n")
    assert run(source).exit_code == 0


WORDS = (
    "by do use at with against using mode times amount limb redirect drop carrying dice expect winner fighter"
)
SHEET = "id side skills hp ki power_level techniques forms tags items traits"
NAMES = "ana bo gm end start flee call join timeout concede clash guard free charge attack id hp league"
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(NAMES.split()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(WORDS.split()), values, max_size=3))
def test_no_step_gets_a_traceback(run, keys):
    step = {"by": "bo"} | ({} if "do" in keys else {"use": "energy-blasts", "at": "ana"}) | keys
    assert run(f"{FIGHT}  - {json.dumps(step)}").exit_code in (0, 1, 2)


@given(st.sampled_from(SHEET.split()), values)
def test_no_fighter_gets_a_traceback(run, key, value):
    source = FIGHT.replace("fighters:\n", f"fighters:\n  - {json.dumps({'id': 'cy', key: value})}\n")
    assert run(source).exit_code in (0, 1, 2)
