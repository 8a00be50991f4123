"""What the fight views share in reading a request."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404, QueryDict

from battles.models import Fight


@contextmanager
def or_404() -> Iterator[None]:
    """Also a decorator."""
    try:
        yield
    except Fight.DoesNotExist:
        raise Http404 from None


def number_in(data: QueryDict, name: str, default: int = 0) -> int:
    return whole(str(data.get(name, "")), default)


def whole(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default
