"""The OpenAPI document, from the calls' own types."""

import json
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from dragonworld.world.rest import repeats
from dragonworld.world.rest.calls import Call, Section
from dragonworld.world.rest.problems import Problem
from dragonworld.world.rest.reading import Whole
from dragonworld.world.rest.writing import BIG

Json = dict[str, Any]
ARGUMENT = re.compile(r"<(\w+):(\w+)>")
ARGUMENTS: dict[str, Json] = {
    "int": {"type": "integer", "minimum": 0},
    "slug": {"type": "string", "pattern": "^[-a-zA-Z0-9_]+$"},
}
ONCE: Json = {
    "in": "header",
    "name": repeats.HEADER,
    "description": "Makes the call safe to send again: once it is done, this key gets 409 for a day.",
    "schema": {"type": "string", "pattern": repeats.KEY},
}


def document(sections: Sequence[Section]) -> Json:
    calls = [*section.calls for section in sections]
    wanted = [
        Problem,
        *(c.types[key] for c in calls for key in ("query", "body", "return") if key in c.types),
    ]
    found, components = msgspec.json.schema_components(
        wanted, schema_hook=_custom, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(wanted, found, strict=True))
    paths: dict[str, Json] = {}
    for section in sections:
        for call in section.calls:
            operation = {"tags": [section.title], **_operation(call, schemas, components)}
            paths.setdefault("/api/" + ARGUMENT.sub(r"{\2}", call.path), {})[call.method] = operation
    queries = {call.types["query"].__name__ for call in calls if "query" in call.types}
    whole = {
        "openapi": "3.1.0",
        "info": {"title": "Dragon World API", "version": version("dragonworld")},
        "tags": [{"name": section.title, "description": section.about} for section in sections],
        "paths": paths,
        "components": {
            "schemas": {name: components[name] for name in sorted(components.keys() - queries)},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
    # Client generators make these names into classes: FightKind, and FightPage.
    text = re.sub(r"(?:[a-z]+\.){3,}([A-Z]\w+)\.([A-Z]\w+)", r"\1\2", json.dumps(whole))
    tidied: Json = json.loads(re.sub(r"Page_(\w+)_", r"\1Page", text), object_hook=_widened)
    return tidied


def _widened(schema: Json) -> Json:
    """Say where a number may come as text. The rules' `Number` is such a place, though it is not marked."""
    if schema.get("title") == "Number":
        schema["properties"] |= {"least": BIG, "most": BIG, "default": {"anyOf": [BIG, {"type": "null"}]}}
    return schema | BIG if schema.get("pattern") == BIG["pattern"] else schema


def _operation(call: Call, schemas: dict[Any, Json], components: Json) -> Json:
    summary, _, description = call.doc.partition("\n\n")
    refusal = _content(schemas[Problem])
    operation: Json = {
        "operationId": call.function.__name__,
        "summary": "GM: " * call.needs_gm + summary.removesuffix("."),
        "description": description,
        "security": [{"token": []}, *([] if call.needs_account else [{}])],
        "parameters": [
            {"in": "path", "name": name, "required": True, "schema": ARGUMENTS[kind]}
            for kind, name in ARGUMENT.findall(call.path)
        ],
        "responses": {
            str(call.status): {"description": "Done."}
            | ({} if call.status == 204 else _content(schemas[call.types["return"]], call.media_type)),
            "4XX": {"description": "Refused.", **refusal},
            "503": {"description": "The server cannot answer just now.", **refusal},
        },
    }
    if query := call.types.get("query"):
        shape = components[query.__name__]
        operation["parameters"] += [
            {"in": "query", "name": name, "required": name in shape["required"], "schema": schema}
            for name, schema in shape["properties"].items()
        ]
    if call.writes:
        operation["parameters"].append(ONCE)
    if body := call.types.get("body"):
        operation["requestBody"] = {"required": True, **_content(schemas[body])}
    return operation


def _content(schema: Json, media_type: str = "application/json") -> Json:
    return {"content": {media_type: {"schema": schema}}}


def _custom(kind: type) -> Json:
    if issubclass(kind, Whole):
        return {"type": ["integer", "string"], "minimum": kind.least, "description": Whole.__doc__}
    return {"type": "integer", "description": f"The {kind.__name__.lower()}'s id."}
