"""A write that is sent with a key is done once, however often it is sent."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest

from dragonworld.world.errors import Denied
from dragonworld.world.services import limits

HEADER = "Idempotency-Key"
KEY = "^[!-~]{1,200}$"
REMEMBERED_SECONDS = 24 * 3600


class Repeated(Denied):
    status = 409


@contextmanager
def once(request: HttpRequest) -> Iterator[None]:
    """The key is spent in the call's own transaction, so a refusal or a crash leaves it good."""
    if (key := request.headers.get(HEADER)) is None:
        yield
        return
    if not re.fullmatch(KEY, key):
        raise Denied(f"An {HEADER} is 1 to 200 ASCII characters with no spaces, such as a UUID.", HEADER)
    with transaction.atomic():
        uses, _ = limits.tally(f"API key:{limits.requester(request)} {key}", REMEMBERED_SECONDS)
        if uses > 1:
            raise Repeated(f"A call with this {HEADER} has been carried out already.", HEADER)
        yield
