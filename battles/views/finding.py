"""A fight that does not exist, or may not be watched, is a 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404

from battles.models import Fight


@contextmanager
def or_404() -> Iterator[None]:
    """Also a decorator."""
    try:
        yield
    except Fight.DoesNotExist:
        raise Http404 from None
