"""The turn of a Quarter. The world's row is locked throughout, so each turns once whoever asks."""

from django.db import transaction
from django.utils import timezone

from dragonworld.world import calendar
from dragonworld.world.errors import Denied
from dragonworld.world.markup import discord_text
from dragonworld.world.models import User, World
from dragonworld.world.roles import require_gm
from dragonworld.world.services import outbox, worlds
from dragonworld.world.services.audit import audit
from sheets.services.quarters import begin_quarter


def turn_if_due() -> bool:
    """Turn one Quarter if its time has come. After downtime, each call makes up one more."""
    if not calendar.is_due(worlds.current(), timezone.now()):
        return False
    with transaction.atomic():
        world = worlds.locked()
        if due := calendar.is_due(world, timezone.now()):
            _turn(world, None)
    return due


@transaction.atomic
def turn(*, by: User, seen: int) -> World:
    """End the Quarter numbered `seen`, which is the one on the GM's screen."""
    require_gm(by)
    world = worlds.locked()
    if seen != world.quarter:
        raise Denied(f"That Quarter has turned already. It is now {calendar.quarter_name(world)}.")
    _turn(world, by)
    audit(by=by, action=f"Began {calendar.quarter_name(world)}", url="/calendar/")
    return world


def _turn(world: World, by: User | None) -> None:
    worlds.advance_calendar(world=world, scheduled=calendar.is_due(world, timezone.now()))
    begin_quarter(world=world, by=by)
    outbox.post(text=discord_text(f"{calendar.quarter_name(world)} has begun."))
