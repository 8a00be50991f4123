"""Compares a step's `expect` with what happened."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from dragonworld.rules.errors import Invalid, Path
from dragonworld.scripts.reader import GM_WORD, describe, place, read_keys, read_word

KINDS = {dict: "keys and values", list: "a list", tuple: "a list", bool: "true or false", int: "a number"}


def compare(expect: dict[str, Any], report: dict[str, Any], bodies: Collection[str]) -> list[str]:
    """Each difference, in words. A key, a name or a type that no report could hold is `Invalid`."""
    found = {"turn": report["turn"], "result": report["result"], **report["fighters"]}
    return list(differences(expect, found, bodies, ()))


def differences(wanted: object, found: object, bodies: Collection[str], path: Path) -> Iterator[str]:
    if wanted is not None and path and path[-1] in ("turn", "by"):
        with place(*path):
            wanted = read_word(wanted, {*bodies, GM_WORD}, "fighter")
    if wanted is not None and (kind := KINDS.get(type(found))) and KINDS.get(type(wanted)) != kind:
        raise Invalid(f"expected {kind}, got {describe(wanted)}", *path)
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
