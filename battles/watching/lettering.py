"""Lines of text in the site's typeface, for drawing on a picture."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from anyascii import anyascii
from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

OVERHANG = 10  # italic letters lean out of their line
LAST_LATIN = "\u017f"


@cache
def font(size: int, *, extended: bool = False) -> ImageFont.FreeTypeFont:
    name = f"kanit-latin{'-ext' * extended}-800-italic.woff2"
    return ImageFont.truetype(
        settings.ASSETS / "static/fonts" / name, size, layout_engine=ImageFont.Layout.BASIC
    )


def drawable(text: str) -> str:
    """The site's typeface is Latin only, so other scripts are spelt in it. The preview's title has them.

    Emoji are left out, unless they are all there is.
    """
    signs = " ".join(unicodedata.normalize("NFKC", text).split())
    kept = (sign for sign in signs if sign <= LAST_LATIN or unicodedata.category(sign)[0] != "S")
    letters = "".join(sign if sign <= LAST_LATIN else anyascii(sign) for sign in kept)
    for spelt in (letters, re.sub("[:_]", " ", anyascii(signs))):
        if words := "".join(filter(str.isprintable, spelt)).split():
            return " ".join(words)
    return "?"


def runs(text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    parts = groupby(text, lambda letter: letter > "\xff" and letter not in "ıŒœ")
    return [("".join(run), font(size, extended=extended)) for extended, run in parts]


def width_of(text: str, size: int) -> float:
    return sum(face.getlength(run) for run, face in runs(text, size))


@lru_cache(maxsize=512)
def mask_of(text: str, size: int, room: int) -> Image.Image:
    """The mask of one line, shrunk and then cut to fit."""
    text = drawable(text)
    size = max(size * 2 // 3, min(size, int(size * room / max(width_of(text, size), 1))))
    while (width := width_of(text, size)) > room:
        text = f"{text.removesuffix('...')[:-1].rstrip()}..."
    mask, x = Image.new("L", (int(width) + 2 * OVERHANG, size * 3 // 2)), float(OVERHANG)
    for run, face in runs(text, size):
        ImageDraw.Draw(mask).text((x, mask.height // 2), run, 255, face, anchor="lm")
        x += face.getlength(run)
    return mask


def write(
    draw: ImageDraw.ImageDraw, x: float, y: int, text: str, size: int, fill: str, room: int, align: float = 0
) -> None:
    """The line's middle is at `y`. `align` runs from left, 0, to right, 1."""
    mask = mask_of(text, size, room)
    draw.bitmap((int(x - OVERHANG - (mask.width - 2 * OVERHANG) * align), y - mask.height // 2), mask, fill)
