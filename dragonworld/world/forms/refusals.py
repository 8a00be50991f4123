from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from dragonworld.world.errors import Denied, Forbidden


@contextmanager
def refusals_on(*forms: BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form that led to it, which keeps what was typed."""
    try:
        yield
    except Forbidden:
        raise
    except Denied as denied:
        form = next((form for form in forms if denied.field in form.fields), None)
        (form or forms[0]).add_error(denied.field if form else None, denied.reason)
