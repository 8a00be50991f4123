import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from dragonworld.rules.games import games
from dragonworld.scripts.simulate import simulate

DUEL = """\
name: A mirror
fighters:
  - {id: ana, techniques: [kamehameha]}
  - {id: bo, techniques: [{id: ray, name: Sun Ray, core: signature, main: damaging}]}
"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "duel.yaml").write_text(DUEL)
    return path


def run(path, flags, source=None):
    if source:
        path.write_text(source)
    return CliRunner().invoke(simulate, [str(path), "--jobs", "1", *flags.split("|")], catch_exceptions=False)


def figures(path, flags, source=None):
    result = run(path, f"--json|{flags}", source)
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    assert report.pop("seconds") > 0
    return report


def test_the_report_accounts_for_every_fight(path):
    report = figures(path, "--fights=6|--seed=1")
    assert report["bots"] == {"ana": "strong", "bo": "strong"}
    assert list(report["wins"]) == ["ana", "bo"]
    assert sum(report["wins"].values()) + report["draws"] == sum(report["rounds"].values()) == 6
    assert report["fights"] == 6 < report["commands"]
    assert report["moves"]["bo"]["ray"]["name"] == "Sun Ray"
    assert report["moves"]["bo"]["ray"]["damage"] > 0


def test_a_seed_gives_the_same_result_in_any_number_of_processes(path):
    def printed(jobs, hashes):
        command = [sys.executable, "-m", "dragonworld", "simulate", path, "--json", f"--jobs={jobs}"]
        command += ["--fights=7", "--seed=5", "--bots=strong,random"]
        return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hashes}))

    here = figures(path, "--fights=7|--seed=5|--bots=strong,random")
    assert printed(1, "1") | {"seconds": 0} == printed(3, "2") | {"seconds": 0} == here | {"seconds": 0}
    assert figures(path, "--fights=7|--seed=6|--bots=strong,random")["commands"] != here["commands"]


def test_a_simulation_says_how_often_it_stood_in_for_a_gm(path):
    assert figures(path, "--fights=2")["rulings"] == 0
    rage = "game: rage\nfighters: [{id: a}, {id: b}]"
    asked = figures(path, "--fights=5|--bots=random", rage)["rulings"]
    assert asked > 0
    assert f"usual answers: {asked:,}." in run(path, "--fights=5|--bots=random").stdout


def test_levels_go_to_the_sides_in_order(path):
    teams = "fighters: [{id: a, side: x}, {id: b, side: y}, {id: c, side: x}, {id: d, side: y}]"
    report = figures(path, "--fights=4|--bots= Random, STRONG", teams)
    assert (report["bots"], report["wins"]) == ({"x": "random", "y": "strong"}, {"x": 0, "y": 4})


@pytest.mark.parametrize("game", games())
@pytest.mark.parametrize("level", ["random", "easy", "strong"])
def test_every_game_has_every_level(path, game, level):
    report = figures(
        path, f"--fights=2|--rounds=5|--bots={level}", f"game: {game}\nfighters: [{{id: a}}, {{id: b}}]"
    )
    assert report["fights"] == 2 < report["commands"]


def test_the_scripts_house_rules_hold_and_its_steps_are_left_alone(path):
    uneven = "fighters: [{id: a, power_level: 3000}, {id: b}]\nsteps: [{by: a, do: concede}]\n"
    usual = figures(path, "--fights=3|--bots=easy", uneven)
    harsh = figures(path, "--fights=3|--bots=easy", uneven + "house: {league_damage: 20}")
    assert usual["wins"]["a"] == harsh["wins"]["a"] == 3
    assert harsh["mean_rounds"] < usual["mean_rounds"]


def test_the_summary_names_the_sides_their_moves_and_the_round_limit(path):
    said = run(path, "--fights=3|--rounds=1|--bots=easy").stdout
    assert "ana (easy)          0    0.0%" in said
    assert "Draws               3  100.0%" in said
    assert "Kamehameha: 2.0 uses" in said
    assert "past 1 is a draw" in said


def test_of_several_fights_it_says_that_it_plays_the_first(path):
    result = run(path, "--fights=1|--json", f"{DUEL}---\nfighters: [{{id: x}}, {{id: y}}]")
    assert "holds 2 fights. This is the first: A mirror" in result.stderr
    assert list(json.loads(result.stdout)["wins"]) == ["ana", "bo"]


@pytest.mark.parametrize(
    ("flags", "source", "cause"),
    [
        ("--bots=storng", DUEL, "no level 'storng'; did you mean 'strong'?"),
        ("--bots=easy,easy,easy", DUEL, "one for each of the 2 sides (ana, bo)"),
        ("--bots=", DUEL, "give one level for all"),
        ("--fights=0", DUEL, "--fights"),
        ("--jobs=0", DUEL, "--jobs"),
        ("--json", "fighters:\n- {id: a}\n- {id: b, techniques: [kamehamea]}", "duel.yaml:3:"),
        ("--json", "fighters: [{id: a, side: x}, {id: b, side: x}]", "at least two sides"),
        ("--json", "fighters: [", "not valid YAML"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(path, flags, source, cause):
    result = run(path, flags, source)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_terminal_gets_a_progress_bar_and_django_is_never_loaded(path):
    screen, terminal = pty.openpty()
    program = "import sys; from dragonworld.cli import main; main(standalone_mode=False)"
    program += "; assert 'django' not in sys.modules"
    command = [sys.executable, "-c", program, "simulate", path, "--fights=3", "--json"]
    assert json.loads(subprocess.check_output(command, stderr=terminal))["fights"] == 3
    assert b"3/3" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
