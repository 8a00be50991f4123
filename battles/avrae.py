"""Dice rolled elsewhere: faces as a player types them, or a pasted reply of Discord's Avrae bot."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from dragonworld.rules.dice import Pool
from dragonworld.rules.errors import Invalid

LONGEST = 4_000

DECORATION = re.compile(r"[*~`\u200b\u200e\u200f\ufeff]|\[[^\[\]\n]*\]")  # Markdown, and tags such as [fire]
TYPED = re.compile(r"(?P<faces>(?:[\d\s,;+&/()]|and)++)(?:=\s*\d+)?\.?", re.I)
DICE = re.compile(
    r"(?<!\d)\d{0,4}d(?P<sides>\d{1,4})(?P<keep>[a-z][a-z\d<>]{0,30}+)? ?\((?P<faces>[\d, !>-]*+)\)", re.I
)
SUM = re.compile(r"[D\d +*/(),-]*+")  # a roll in which each group of dice has become a D
PLAIN_SUM = re.compile(r"[+-]?(?:D|\d{1,9})(?:[+-](?:D|\d{1,9}))*+")
TOTAL = re.compile(r"\btotal ?: ?-?\d+$", re.I)
COMMAND = re.compile(r"[!/](?:r+|roll|multiroll)\b", re.I)


class Reading(Struct, frozen=True):
    faces: tuple[int, ...]
    missing: int = 0  # dice still to be thrown
    notes: tuple[str, ...] = ()
    modifier: int | None = None  # what the pasted roll added to its dice, where that is plain


def command(count: int, sides: int, purpose: str, modifier: int = 0) -> str:
    """What to send Avrae for this roll."""
    return f"!r {Pool(count, sides, modifier)} {purpose}"


def read(
    text: str, *, count: int, sides: int, modifier: int | None = None, have: tuple[int, ...] = ()
) -> Reading:
    """The faces of `count` dice, continuing from those that we `have`. With too many, the first count."""
    if len(text) > LONGEST:
        raise Invalid(f"That is over {LONGEST:,} characters. Paste only the reply for this roll.")
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    plain = DECORATION.sub("", text).strip()
    notes: list[str] = []
    pasted = None
    if typed := TYPED.fullmatch(plain or text.strip("[] \r\n")):
        thrown = re.findall(r"\d+", typed["faces"])
    else:
        rolls = list(_rolls(plain))
        thrown, notes = _faces(rolls, sides)
        pasted = next((_modifier(roll) for roll in rolls if _groups(roll, sides)), None)
    if not thrown:
        raise Invalid(
            f"No d{sides} found. Type each die's face, or paste Avrae's reply to {Pool(count, sides)}."
        )

    wanted = count - len(have)
    for face in thrown[:wanted]:
        if len(face) > 4 or not 1 <= int(face) <= sides:
            raise Invalid(f"A d{sides} cannot show {face[:20]}. Give each die's own face, not the total.")
    faces = have + tuple(map(int, thrown[:wanted]))
    if len(thrown) > wanted:
        first = "the first counts" if wanted == 1 else f"the first {wanted} count"
        notes.append(f"You gave {len(thrown)} dice for {wanted}, so {first}.")
    # Dice thrown to make up a short roll carry no modifier of their own.
    if None not in (modifier, pasted) and pasted != modifier and not have:
        notes.append(f"Your roll adds {pasted:+}, but the modifier here is {modifier:+}, and that is used.")
    return Reading(faces, count - len(faces), tuple(notes), pasted)


def _rolls(text: str) -> Iterator[str]:
    """The rolls of a reply without their labels, which are the player's own words and may look like dice."""
    lines = [" ".join(line.split()).removeprefix("> ") for line in text.splitlines() if line.strip()]
    if len(lines) == 1:  # a one-line field drops the line break before the total
        lines = [TOTAL.sub("", lines[0])]
    totalled = any(TOTAL.fullmatch(line) for line in lines)
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        # A label may hold colons and a roll never does.
        roll, equals, _ = line.rpartition(":")[2].partition("=")
        if totalled and not equals and not TOTAL.fullmatch(following):
            continue
        if not COMMAND.match(line) and DICE.search(roll) and SUM.fullmatch(DICE.sub("D", roll)):
            yield roll


def _groups(roll: str, sides: int) -> list[re.Match[str]]:
    return [group for group in DICE.finditer(roll) if int(group["sides"]) == sides]


def _faces(rolls: list[str], sides: int) -> tuple[list[str], list[str]]:
    """Every die of this size in the order thrown, and notes on what was set aside."""
    groups = [*_groups(roll, sides) for roll in rolls]
    sizes = {int(group["sides"]) for roll in rolls for group in DICE.finditer(roll)}
    others = " and ".join(f"d{size}" for size in sorted(sizes - {sides}))
    if others and not groups:
        raise Invalid(f"That is a roll of {others}, but this one needs d{sides}.")
    notes = [f"Only the d{sides} is read here, not the {others}."] if others else []
    # Striking out is lost when a reply is copied without its Markdown, and the rules choose for themselves.
    if any(group["keep"] for group in groups):
        notes.append("Dice that Avrae dropped or changed count as they were thrown.")
    dice = [*group["faces"].split(",") for group in groups]
    return [face[0] for die in dice if (face := re.search(r"\d+", die))], notes


def _modifier(roll: str) -> int | None:
    shape = DICE.sub("D", roll).replace(" ", "")
    return sum(map(int, re.findall(r"[+-]?\d+", shape))) if PLAIN_SUM.fullmatch(shape) else None
