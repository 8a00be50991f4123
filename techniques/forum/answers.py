"""A game with no forum template of its own is posted as the builder's questions, each with its answer."""

import re
from collections.abc import Sequence
from typing import Any

from dragonworld.rules.asks import Ask, Choice, Number, Pick, Several, Switch
from techniques.forum.findings import Pasted
from techniques.forum.posts import label_key

SWITCH = {"yes": True, "true": True, "no": False, "false": False}


def label_of(ask: Ask) -> str:
    return re.sub(r"[:*\[\]]", "", ask.label)[:60].strip()


def written(ask: Ask, answer: Any) -> str:
    if isinstance(ask, Pick | Several):
        labels = {choice.value: choice.label for choice in ask.choices}
        return "; ".join(labels[value] for value in ([answer] if isinstance(ask, Pick) else answer)) or "None"
    if isinstance(ask, Switch):
        return "Yes" if answer else "No"
    return "" if answer is None else str(answer)


def read_build(fields: dict[str, str], asks: Sequence[Ask], pasted: Pasted) -> dict[str, Any]:
    """An answer that cannot be read is passed on as typed, for the game to refuse."""
    if missing := [ask.label for ask in asks if f"ask {ask.name}" not in fields]:
        pasted.add("note", f"Not posted, so left at the default: {', '.join(missing)}.")
    return {ask.name: _read(ask, fields[key]) for ask in asks if (key := f"ask {ask.name}") in fields}


def _read(ask: Ask, text: str) -> Any:
    match ask:
        case Pick():
            return _value(ask.choices, text)
        case Several():
            parts = [] if label_key(text) in ("", "none") else re.split(r"[;\n]", text)
            return [_value(ask.choices, part) for part in parts]
        case Switch():
            return SWITCH.get(label_key(text), text)
        case Number() if re.fullmatch(r"[+-]?\d{1,3}(?:[, ]?\d{3}){0,40}", text):
            return int(re.sub("[, ]", "", text))
    return text


def _value(choices: Sequence[Choice], text: str) -> str:
    return next((c.value for c in choices if label_key(text) in (label_key(c.label), c.value)), text)
