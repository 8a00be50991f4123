"""The one-time link that makes a new world's first GM."""

import secrets

from django.db import transaction
from django.urls import reverse

from dragonworld.world import hooks
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.services import accounts, tokens, worlds
from dragonworld.world.services.audit import audit


@transaction.atomic
def first_gm_path() -> str | None:
    """A fresh link while the world has no GM. It replaces any earlier one."""
    world = worlds.locked()
    secret, needed = secrets.token_urlsafe(24), not User.objects.gms().exists()
    world.setup_digest = tokens.digest(secret) if needed else ""
    world.save(update_fields=["setup_digest"])
    return reverse("setup", args=[secret]) if needed else None


def opens(secret: str) -> bool:
    return secrets.compare_digest(worlds.current().setup_digest, tokens.digest(secret))


@transaction.atomic
def create_first_gm(*, secret: str, username: str, password: str, world_name: str, samples: bool) -> User:
    world = worlds.locked()
    if not opens(secret):
        raise Denied("This link has been used.")
    gm = User(username=username, is_gm=True)
    gm.set_password(password)
    accounts.save_new(user=gm)
    world.name, world.setup_digest = world_name, ""
    world.save()
    audit(by=gm, action="Became the first GM, by the one-time link")
    if samples:
        for add in hooks.SAMPLES:
            add(gm)
    return gm
