"""Quarters: what they are called and when they turn."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from dragonworld.world.models import World


def quarter_name(world: World, quarter: int | None = None) -> str:
    """As in "Q1, Age 900". Without a number, the present Quarter."""
    years, index = divmod(world.quarter if quarter is None else quarter, 4)
    return f"Q{index + 1}, Age {world.first_age + years}"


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
