from io import BytesIO

import pytest
from PIL import Image

from dragonworld.world.errors import Denied
from sheets.models import Portrait
from sheets.services import copies, portraits
from tests.sheets.factories import fresh, make_character, picture


def redrawn(upload):
    return Image.open(BytesIO(portraits.redraw(upload)))


@pytest.mark.parametrize(
    ("kind", "mode", "colour"),
    [
        *((kind, "RGB", "grey") for kind in portraits.FORMATS),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("JPEG", "L", 128),
        ("PNG", "P", (128, 128, 128)),
        ("PNG", "LA", (128, 255)),
        ("PNG", "I;16", 128 * 256),
    ],
)
def test_any_usual_picture_becomes_the_same_square(kind, mode, colour):
    image = redrawn(picture(kind=kind, mode=mode, colour=colour))
    assert (image.format, image.size) == ("WEBP", (384, 384))
    assert image.convert("L").getpixel((9, 9)) == pytest.approx(128, abs=4)


def test_a_phone_photo_is_turned_upright_and_loses_its_metadata():
    photo, tags = Image.new("RGB", (40, 40), "white"), Image.Exif()
    photo.paste("black", (0, 0, 20, 40))
    tags[0x0112], tags[0x010F] = 6, "My Phone"
    photo.save(saved := BytesIO(), "JPEG", exif=tags, comment=b"<script>")
    drawn = portraits.redraw(BytesIO(saved.getvalue()))
    image = Image.open(BytesIO(drawn)).convert("L")
    assert image.getpixel((370, 10)) < 30 < image.getpixel((10, 370))
    assert b"My Phone" not in drawn
    assert b"<script>" not in drawn


@pytest.mark.parametrize("data", [b"", b"<svg onload='alert(1)'/>", picture((400, 400)).read()[:200]])
def test_what_is_no_whole_picture_is_refused(data):
    with pytest.raises(Denied, match="not a whole"):
        portraits.redraw(BytesIO(data))


def test_a_huge_picture_is_refused_before_it_is_decoded():
    with pytest.raises(Denied, match="50 megapixels"):
        portraits.redraw(picture((8000, 8000), 0, mode="1"))
    with pytest.raises(Denied, match="10 MB"):
        portraits.redraw(BytesIO(bytes(portraits.MOST_BYTES + 1)))


def test_an_old_portrait_goes_once_no_copy_uses_it(owner):
    goku = make_character(owner)
    portraits.set_portrait(character=goku, by=owner, upload=picture())
    draft = copies.duplicate(character=goku, by=owner)
    portraits.set_portrait(character=goku, by=owner, upload=None)
    assert fresh(draft).portrait == Portrait.objects.get()
    portraits.set_portrait(character=draft, by=owner, upload=None)
    assert not Portrait.objects.exists()
