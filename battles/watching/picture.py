"""The picture in a link's preview: who is fighting, and how they stand."""

from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from battles.watching.lettering import drawable, write
from battles.watching.moments import Moment
from dragonworld.rules.board import Card
from dragonworld.world.numbers import short
from sheets.models import Portrait

WIDTH, HEIGHT = 1200, 630  # what Open Graph readers crop to
NIGHT, PANEL, TRACK, INK = "#0e0d20", "#1a1934", "#302e58", "#191633"
TEXT, MUTED, ACCENT, GOLD = "#f4f1ff", "#aeaad3", "#ff7a1a", "#ffcb30"
TONES = {"life": "#35cf78", "energy": "#2fb9ff", "shield": "#b79bff", "fury": "#ff5468"}
LEFT, RIGHT = "#ff5468", "#3fa0ff"
MOST_IN_A_COLUMN = 4
FACE = 110


@lru_cache(maxsize=64)
def portraits(keys: frozenset[str | None]) -> dict[str | None, Image.Image]:
    """A key never comes to stand for another picture."""
    return {
        key: Image.open(BytesIO(stored), formats=["WEBP"]).convert("RGBA").resize((FACE, FACE))
        for key, stored in Portrait.objects.filter(key__in=keys).values_list("key", "image")
    }


def slanted(draw: ImageDraw.ImageDraw, x: float, y: int, width: float, height: int, fill: str) -> None:
    lean = height / 4
    draw.polygon([(x + lean, y), (x + lean + width, y), (x + width, y + height), (x, y + height)], fill)


@cache
def backdrop() -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    draw = ImageDraw.Draw(image)
    draw.polygon([(0, 0), (680, 0), (520, HEIGHT), (0, HEIGHT)], "#2a1430")
    draw.polygon([(680, 0), (WIDTH, 0), (WIDTH, HEIGHT), (520, HEIGHT)], "#10204a")
    draw.rectangle((0, HEIGHT - 110, WIDTH, HEIGHT), NIGHT)
    draw.rectangle((0, HEIGHT - 118, WIDTH, HEIGHT - 110), ACCENT)
    slanted(draw, 540, 250, 102, 72, GOLD)
    write(draw, 598, 284, "VS", 58, INK, 100, 0.5)
    return image


def picture(moment: Moment, world: str) -> bytes:
    """A JPEG. Two sides get a column each, and a free-for-all is shared between the columns."""
    image = backdrop().copy()
    draw = ImageDraw.Draw(image)
    cards = list({card.entrants[0]: card for card in reversed(moment.board.cards)}.values())[::-1]
    sides = list(dict.fromkeys(card.side for card in cards))
    cards.sort(key=lambda card: sides.index(card.side))
    half = sum(card.side == sides[0] for card in cards) if len(sides) == 2 else len(cards) // 2
    faces = portraits(frozenset(seat.portrait for seat in moment.seats.values()))
    for x, colour, column in ((40, LEFT, cards[:half]), (680, RIGHT, cards[half:])):
        shown = column[:MOST_IN_A_COLUMN]
        height = min(300, 400 // max(len(shown), 1))
        top = 286 - height * len(shown) // 2
        for place, card in enumerate(shown):
            seat = moment.seats[card.entrants[0]]
            fighter(image, card, faces.get(seat.portrait), (x, top + place * height), height - 10, colour)
        if more := len(column) - len(shown):
            write(draw, x + 240, 495, f"and {more} more", 24, MUTED, 400, 0.5)
    write(draw, 40, 44, world.upper(), 38, TEXT, 560)
    write(draw, WIDTH / 2, HEIGHT - 56, moment.caption, 64, GOLD if moment.result else TEXT, WIDTH - 80, 0.5)
    image.save(file := BytesIO(), "JPEG", quality=88)
    return file.getvalue()


def fighter(
    image: Image.Image,
    card: Card,
    face: Image.Image | None,
    corner: tuple[int, int],
    height: int,
    colour: str,
) -> None:
    draw, (x, y), standing = ImageDraw.Draw(image), corner, card.condition == "fighting"
    colour, roomy = colour if standing else MUTED, height > 200
    draw.rounded_rectangle((x, y, x + 480, y + height), 16, PANEL, colour, 4)
    side, name = min(height - 32, FACE), drawable(card.name)
    if face:
        face = face.resize((side, side))
        image.paste(face, (x + 16, y + 16), face)
    else:
        draw.rounded_rectangle((x + 16, y + 16, x + 16 + side, y + 16 + side), side // 5, colour)
        write(draw, x + 14 + side / 2, y + 16 + side // 2, name[0].upper(), side * 2 // 3, INK, side, 0.5)
    left, room = x + side + 32, 480 - side - 52
    middle = y + 16 + (side // 2 if roomy else side // 4)
    write(draw, left, middle, name, 60 if roomy else side // 2, TEXT if standing else MUTED, room)
    for row, bar in enumerate(card.bars[: 2 if roomy else 1]):
        start, top, length = (x + 20, y + 176 + row * 68, 432) if roomy else (left, y + side - 8, room - 6)
        slanted(draw, start, top, length, 24, TRACK)
        if bar.value > 0:
            slanted(draw, start, top, length * min(1, bar.value / max(bar.most, 1)), 24, TONES[bar.tone])
        if roomy:
            write(draw, start + 6, top - 20, bar.label, 28, MUTED, 130)
            figures = f"{short(bar.value)} / {short(bar.most)}"
            write(draw, start + length, top - 20, figures, 28, TEXT, 300, 1)
