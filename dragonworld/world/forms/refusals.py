from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from dragonworld.world.errors import Denied, Forbidden


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form that led to it, which keeps what was typed."""
    try:
        yield
    except Forbidden:
        raise
    except Denied as denied:
        form.add_error(denied.field if denied.field in form.fields else None, denied.reason)
