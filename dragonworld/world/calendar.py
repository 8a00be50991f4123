"""Quarters: what they are called and when they turn."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from dragonworld.world.models import World


def date_of(world: World, quarter: int | None = None) -> tuple[int, int]:
    """A Quarter's Age, and its place in that Age from 0 to 3."""
    return divmod(world.epoch + (world.quarter if quarter is None else quarter), 4)


def quarter_name(world: World, quarter: int | None = None) -> str:
    """As in "Q1, Age 900". Without a number, the present Quarter."""
    age, index = date_of(world, quarter)
    return f"Q{index + 1}, Age {age}"


def first_turn(world: World, now: datetime) -> datetime:
    """The midnight that ends the coming Sunday, on the world's clock."""
    zone = ZoneInfo(world.time_zone)
    today = now.astimezone(zone).date()
    return datetime.combine(today + timedelta(days=7 - today.weekday()), time(), zone)


def following_turn(world: World, turn: datetime) -> datetime:
    """One Quarter after `turn`, at the same time on the world's clock even if daylight saving has changed."""
    return turn.astimezone(ZoneInfo(world.time_zone)) + timedelta(days=world.quarter_days)


def is_due(world: World, now: datetime) -> bool:
    return world.next_quarter_at is not None and world.next_quarter_at <= now
