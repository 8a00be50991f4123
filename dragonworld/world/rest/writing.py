"""From typed values to JSON that any client reads exactly."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from rest_framework.renderers import BaseRenderer

SAFE = 2**53 - 1  # JavaScript rounds whole numbers beyond this
SIXTEEN_DIGITS = re.compile(rb"[:,\[]-?\d{16}")
BIG: dict[str, Any] = {"type": ["integer", "string"], "pattern": "^-?[0-9]+$"}
Big = Annotated[int, Meta(extra_json_schema=BIG, description="A string of digits from 2^53 up.")]


def shown[Shape](shape: type[Shape], source: object) -> Shape:
    """Copy the attributes that `shape` names, and so no others, from a row, a struct or a list of them."""
    return msgspec.convert(source, shape, from_attributes=True)


def encode(value: object) -> bytes:
    plain = msgspec.json.encode(value)
    return msgspec.json.encode(_safe(msgspec.to_builtins(value))) if SIXTEEN_DIGITS.search(plain) else plain


def _safe(value: object) -> object:
    match value:
        case int() if abs(value) > SAFE:
            return str(value)
        case dict():
            return {key: _safe(each) for key, each in value.items()}
        case list() | tuple():
            return [_safe(each) for each in value]
    return value


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: object, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        return b"" if data is None else encode(data)
