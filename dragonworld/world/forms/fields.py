from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from dragonworld.world.numbers import LARGEST, read_whole, short


class WholeNumberField(forms.Field):
    """A whole number of any size, typed in any of the ways that `read_whole` knows."""

    def __init__(self, *, min_value: int = 0, max_value: int = LARGEST, **kwargs: Any) -> None:
        self.min_value, self.max_value = min_value, max_value
        super().__init__(**kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        # A phone's number pad has no minus sign and no caret.
        plain = self.min_value >= 0 and self.max_value <= 10**9
        return {"autocomplete": "off", "class": "number", "inputmode": "numeric" if plain else "text"}

    def prepare_value(self, value: object) -> object:
        return f"{value:,}" if isinstance(value, int) else value

    def to_python(self, value: object) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return read_whole(str(value))
        except ValueError as error:
            raise ValidationError(str(error), code="invalid") from None

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if value is not None and not self.min_value <= value <= self.max_value:
            span = f"{short(self.min_value)} to {short(self.max_value)}"
            raise ValidationError(f"Enter a number from {span}.", code="range")
