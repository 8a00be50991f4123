"""Portraits are decoded and drawn again, so nothing of an upload but its pixels is ever served."""

import secrets
from io import BytesIO
from typing import IO

from django.db import transaction
from PIL import Image, ImageOps

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.services.limits import limit
from sheets.models import Character, Portrait
from sheets.services import locks

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
MOST_BYTES = 10 * 2**20
MOST_PIXELS = 50_000_000
SIDE = 384
UPLOADS_AN_HOUR = 60


def count_upload(user: User) -> None:
    limit(what="uploads", who=user.pk, most=UPLOADS_AN_HOUR, seconds=3600)


def redraw(upload: IO[bytes]) -> bytes:
    """A square WebP, the right way up, with no metadata."""
    data = upload.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Denied(f"That picture is over {MOST_BYTES // 2**20} MB. Choose a smaller one.", "portrait")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (2 * SIDE, 2 * SIDE))
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
                upright = upright.point(lambda shade: shade / 256)
            # Faces are nearer the top of a tall picture than its middle.
            square = ImageOps.fit(upright.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.2))
    except Image.DecompressionBombError:
        most = MOST_PIXELS // 10**6
        raise Denied(f"That picture is over {most} megapixels. Choose a smaller one.", "portrait") from None
    except OSError, ValueError, SyntaxError:
        raise Denied(
            "That file is not a whole JPEG, PNG, WebP, GIF, AVIF or BMP picture.", "portrait"
        ) from None
    square.info.clear()
    square.save(drawn := BytesIO(), "WEBP", quality=85)
    return drawn.getvalue()


def set_portrait(*, character: Character, by: User, upload: IO[bytes] | None) -> None:
    """Replace the portrait, or with no upload remove it."""
    image = redraw(upload) if upload else None
    with transaction.atomic():
        locked = locks.lock(character)
        locks.require_player(locked, by)
        replace(character=locked, image=image)
    character.portrait = locked.portrait


def replace(*, character: Character, image: bytes | None) -> None:
    """Give a locked character a redrawn portrait, and drop the old one unless a copy uses it."""
    old = character.portrait_id
    character.portrait = (
        Portrait.objects.create(key=secrets.token_urlsafe(12), image=image) if image else None
    )
    character.save(update_fields=["portrait"])
    Portrait.objects.filter(key=old, characters=None).delete()
