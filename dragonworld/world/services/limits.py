"""Rate limits, counted in Postgres so that they hold across processes."""

import math
from datetime import datetime, timedelta

from allauth.core.internal.ratelimit import get_ip
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil

from dragonworld.server.rows import run
from dragonworld.world.errors import TooOften

COUNT = """
    INSERT INTO world_tally AS tally (key, count, resets_at) VALUES (%(key)s, 1, %(reset)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN tally.resets_at <= %(now)s THEN 1 ELSE tally.count + 1 END,
        resets_at = CASE WHEN tally.resets_at <= %(now)s THEN %(reset)s ELSE tally.resets_at END
    RETURNING count, resets_at
"""


def tally(key: str, seconds: int) -> tuple[int, datetime]:
    """Count one more of something. Returns how many its window now holds, and when that ends."""
    now = timezone.now()
    [(count, resets_at)] = run(COUNT, key=key, now=now, reset=now + timedelta(seconds=seconds))
    return count, resets_at


def limit(*, what: str, who: str | int, most: int, seconds: int) -> None:
    """Count one use, and raise `TooOften` past `most` in a window. `what` is a plural: "practice fights".

    Call it outside the transaction that it guards, or a rollback takes the count back.
    """
    count, resets_at = tally(f"{what}:{who}", seconds)
    if count > most:
        now = timezone.now()
        wait = timeuntil(resets_at + timedelta(minutes=1), now, depth=1)
        left = math.ceil((resets_at - now).total_seconds())
        raise TooOften(f"Too many {what}. Try again in {wait}.", seconds=left)


def requester(request: HttpRequest) -> str:
    """Whom to count: the account, or else the address that the trusted proxies saw."""
    return f"user {request.user.pk}" if request.user.is_authenticated else str(get_ip(request))
