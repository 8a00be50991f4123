"""What the site does where the book is silent or contradicts itself, as written in `rulings.toml`.

These readings are this project's, not those of the game's Game Masters.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    section: str
    title: str
    basis: Literal["book", "inferred", "ours", "erratum"]
    text: str
    ours: str = ""  # the part on which the book is silent


@cache
def rulings() -> dict[str, Ruling]:
    """Every ruling and erratum by its key (`R54`, `E8`), in order."""
    sections = tomllib.loads(files(__package__).joinpath("rulings.toml").read_text(encoding="utf-8"))
    return {
        key: msgspec.convert({"key": key, "section": section, **fields}, Ruling)
        for section, entries in sections.items()
        for key, fields in entries.items()
    }
