"""The one-time link that makes a new world's first GM."""

import secrets

from django.db import transaction

from dragonworld.world.models import User
from dragonworld.world.services import tokens, worlds


@transaction.atomic
def first_gm_path() -> str | None:
    """A fresh link while the world has no GM. It replaces any earlier one."""
    world = worlds.locked()
    if User.objects.filter(is_gm=True, is_active=True).exists():
        return None
    secret = secrets.token_urlsafe(24)
    world.setup_digest = tokens.digest(secret)
    world.save(update_fields=["setup_digest"])
    return f"/setup/{secret}/"
