"""For rules tests that are written as fight scripts."""

from pathlib import Path

import pytest

from dragonworld.scripts.document import read_documents
from dragonworld.scripts.files import open_script
from dragonworld.scripts.reader import read_script
from dragonworld.scripts.runner import Run


def fights_in(folder):
    """One pytest parameter for each fight in the folder's YAML files."""
    return [
        pytest.param(document.data, id=f"{path.stem}: {document.data['name']}")
        for path in sorted(Path(folder).rglob("*.yaml"))
        for document in open_script(path)
    ]


def play(fight):
    """Play a fight, given as data or as YAML, and fail at its first mismatch. Returns the run."""
    if isinstance(fight, str):
        [document] = read_documents(fight.encode())
        fight = document.data
    run = Run(read_script(fight))
    log = [event.text for event in run.opening]
    for number, played in enumerate(run, 1):
        log += [event.text for event in played.events]
        assert not played.mismatches, "\n".join([*log[-12:], f"step {number}: {played.mismatches}"])
    return run
