from decimal import Decimal
from typing import Any

from django.db import models
from django.db.models.expressions import Combinable

from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.numbers import DIGITS


class HugeIntegerField[Given = int | Combinable, Read = int](models.Field[Given, Read]):
    """`numeric` in Postgres and `int` in Python, for Power Levels and other amounts that outgrow 64 bits."""

    empty_strings_allowed = False

    def db_type(self, connection: object) -> str:
        return f"numeric({DIGITS}, 0)"

    def from_db_value(self, value: Decimal | None, expression: object, connection: object) -> int | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> int | None:
        return None if value is None else int(value)

    def get_prep_value(self, value: Any) -> int | None:
        return self.to_python(value)

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**{"form_class": WholeNumberField, **kwargs})
