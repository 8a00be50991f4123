import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "architecture.md"


def test_the_manuals_new_technique_passes_its_own_script(tmp_path):
    """In a process of its own, since it adds to the catalogue."""
    [technique], [script] = (
        re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(), re.DOTALL)
        for language in ("python", "yaml")
    )
    (tmp_path / "script.yaml").write_text(script)
    program = f"{technique}\nfrom dragonworld.cli import main\nmain(['script', 'script.yaml'])"
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "bristles with spikes of Ki" in ran.stdout
