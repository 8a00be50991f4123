import re
from pathlib import Path

from tests.scripts.playing import play

MANUAL = Path(__file__).parents[2] / "docs" / "fight-scripts.md"


def test_the_manuals_example_plays_as_written():
    [example] = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert play(example).report(None)["fighters"]["bo"]["hp"] == 98
