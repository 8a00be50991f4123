"""From what a client sent to typed values, or to a refusal that names the field."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Annotated, Any

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import QueryDict
from msgspec import UNSET, Meta, Struct
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from dragonworld.rules.asks import Ask, Number
from dragonworld.world.errors import Denied
from dragonworld.world.forms.fields import WholeNumberField
from dragonworld.world.numbers import read_whole

Id = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Answers = Annotated[
    dict[str, bool | int | str | list[str] | None],
    Meta(max_length=200, description="By the `name` of each question. Those left out keep their defaults."),
]
NO_NUL = "Text cannot hold the NUL character."
FINDABLE: dict[type, Callable[[], QuerySet[Any]]] = {}


class Body(Struct, forbid_unknown_fields=True):
    """A misspelt field is refused, since ignoring it would do something else than what was meant."""


class Whole(int):
    """A number of any size: an integer, or text such as "40,000,000,000" or "10^30"."""

    least = 0


class Positive(Whole):
    least = 1


class TooLarge(Denied):
    status = 413


def by_id(model: type[Model], rows: Callable[[], QuerySet[Any]]) -> None:
    """Let a body's field have this model as its type. A client sends the id of one of these rows."""
    FINDABLE[model] = rows


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        most = parser_context["view"].call.largest_body
        raw = stream.read(most + 1).removeprefix(codecs.BOM_UTF8)
        if len(raw) > most:
            raise TooLarge(f"This call takes at most {most // 2**20} MB.")
        if b"\\u0000" in raw.replace(b"\\\\", b""):
            raise Denied(NO_NUL)
        try:
            return msgspec.json.decode(raw)
        except RecursionError:
            raise ParseError("That JSON is nested too deeply.") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ParseError(f"That is not whole, well-formed JSON in UTF-8. {error}.") from None


def read[Shape](data: object, shape: type[Shape], *, strict: bool = True) -> Shape:
    try:
        return msgspec.convert(data, shape, strict=strict, dec_hook=_custom)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).partition(" - at `")
        steps = re.findall(r"[.\[](\w+)", place) + re.findall(r"^Object \w+ \w+ field `(.*)`", reason)
        raise Denied(f"{reason[:200].rstrip('.')}.", ".".join(steps)[:100] or None) from None


def read_query[Shape](query: QueryDict, shape: type[Shape]) -> Shape:
    for name, values in query.lists():
        if len(values) > 1 or "\0" in values[0]:
            raise Denied("Give it once." if len(values) > 1 else NO_NUL, name[:60])
    return read(query.dict(), shape, strict=False)


def _custom(kind: type, value: object) -> object:
    if issubclass(kind, Whole):
        if type(value) not in (int, str):
            raise TypeError("Expected a whole number, as an integer or as text")
        try:
            return kind(WholeNumberField(min_value=kind.least).clean(value))
        except ValidationError as error:
            raise ValueError(error.messages[0]) from None
    if type(value) is not int:
        raise TypeError("Expected an id")
    if found := FINDABLE[kind]().filter(pk=value).first():
        return found
    raise ValueError(f"There is no such {kind.__name__.lower()}")


def given(body: Struct, *, but: Sequence[str] = ()) -> dict[str, Any]:
    """A body's fields as a service's keyword arguments, less those that were left out."""
    values = ((name, getattr(body, name)) for name in body.__struct_fields__ if name not in but)
    return {name: int(v) if isinstance(v, Whole) else v for name, v in values if v is not UNSET}


def answers_to(asks: Sequence[Ask], answers: Mapping[str, object]) -> dict[str, Any]:
    """Answers as the rules take them, with numbers that came as text read. The rules check the rest."""
    found = dict(answers)
    for ask in asks:
        if isinstance(ask, Number) and isinstance(typed := found.get(ask.name), str):
            try:
                found[ask.name] = read_whole(typed)
            except ValueError as error:
                raise Denied(f"{ask.label}: {error}", ask.name) from None
    return found


def require_valid(form: BaseForm) -> dict[str, Any]:
    """Hold a call to the limits of a page's form, and give its cleaned data."""
    for name, errors in form.errors.items():
        raise Denied(str(errors[0]), name if name in form.fields else None)
    return form.cleaned_data
