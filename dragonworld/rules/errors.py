"""The two ways in which the rules say no."""

import re
from collections.abc import Collection
from difflib import get_close_matches

import msgspec

Path = tuple[str | int, ...]


class Refused(Exception):
    """A well-formed command that the rules do not allow now. Nothing has changed."""

    def __init__(self, reason: str, *rulings: str) -> None:
        super().__init__(reason)
        self.reason, self.rulings = reason, rulings


class Invalid(Exception):
    """Data that could never be right. `path` leads to the place, as in `("techniques", 2)`."""

    def __init__(self, reason: str, *path: str | int) -> None:
        super().__init__(reason)
        self.reason, self.path = reason, path

    def under(self, *path: str | int) -> Invalid:
        return Invalid(self.reason, *path, *self.path)


def no_such(noun: str, word: object, known: Collection[str]) -> str:
    """Say that a name is unknown, with the nearest known one."""
    shown = str(word)[:60]
    if near := get_close_matches(shown.lower(), known, n=1):
        return f"no {noun} '{shown}'; did you mean '{near[0]}'?"
    choices = f"; choose from {', '.join(sorted(known))}" if 0 < len(known) <= 10 else ""
    return f"no {noun} '{shown}'{choices}"


def parse[T](data: object, shape: type[T]) -> T:
    """Turn plain data into a typed struct, or raise `Invalid` with the place."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).partition(" - at `")
        steps = re.findall(r"\.([\w-]+)|\[(\d+)\]", place)
        raise Invalid(reason, *(key or int(index) for key, index in steps)) from None
