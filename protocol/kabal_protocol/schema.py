"""The protocol as one JSON Schema."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from .codec import MESSAGES, PROTOCOL, REQUESTS


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    """`$defs/Request` is what a client sends, and `$defs/Message` what the server sends."""
    sides: list[tuple[str, TypeAdapter[Any]]] = [("Request", REQUESTS), ("Message", MESSAGES)]
    unions, shared = TypeAdapter.json_schemas(
        [(name, "validation", adapter) for name, adapter in sides], schema_generator=_Untitled
    )
    definitions = shared["$defs"]
    for definition in definitions.values():
        # The models fill in `type` for Python callers; on the wire it is never optional.
        if tag := definition.get("properties", {}).get("type"):
            del tag["default"]
            definition["required"] = ["type", *definition.get("required", [])]
    for (name, _), union in unions.items():
        definitions[name] = {"oneOf": union["oneOf"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"kabal protocol {PROTOCOL}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in sides],
        "$defs": definitions,
    }
