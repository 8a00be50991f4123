"""Compares a step's `expect` with what happened."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from dragonworld.rules.errors import Path
from dragonworld.scripts.reader import place, read_keys


def compare(expect: dict[str, Any], report: dict[str, Any], bodies: Collection[str]) -> list[str]:
    """Each difference, in words. A key that no report could hold is `Invalid`."""
    found = {"turn": report["turn"], "result": report["result"], **report["fighters"]}
    return list(differences(expect, found, bodies, ()))


def differences(wanted: object, found: object, bodies: Collection[str], path: Path) -> Iterator[str]:
    if isinstance(wanted, dict) and isinstance(found, dict):
        # Where the keys are fighters, one who is not on the field now is a mismatch and not a bad file.
        of_fighters = not found or any(key in bodies for key in found)
        with place(*path):
            parts = read_keys(wanted, {*found, *bodies} if of_fighters else found)
        for key, part in parts.items():
            if key in found:
                yield from differences(part, found[key], bodies, (*path, key))
            else:
                yield f"{spell((*path, key))}: is not on the field"
    elif isinstance(wanted, list) and isinstance(found, list | tuple) and len(wanted) == len(found):
        for index, part in enumerate(wanted):
            yield from differences(part, found[index], bodies, (*path, index))
    elif wanted != found and str(wanted) != found:  # a name or a ratio may be written as a number
        yield f"{spell(path)}: expected {show(wanted)}, got {show(found)}"


def spell(path: Path) -> str:
    """Lists are counted from 1, as people count them."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in path).lstrip(".")


def show(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
