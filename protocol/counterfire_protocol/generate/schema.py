"""The protocol as JSON Schema, and the walk over it that the other outputs share."""

import inspect
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from counterfire_protocol import VERSION
from counterfire_protocol.messages import Reply, Request

Schema = dict[str, Any]


class _NamingRows(GenerateJsonSchema):
    """Keeps the docstring and field names of a NamedTuple, which travels as a bare array."""

    def named_tuple_schema(self, schema: core_schema.NamedTupleSchema) -> JsonSchemaValue:
        row = super().named_tuple_schema(schema)
        for name, item in zip(schema["cls"]._fields, row["prefixItems"], strict=True):
            item["title"] = name
        return row | {"description": inspect.getdoc(schema["cls"])}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def build() -> Schema:
    roots, shared = TypeAdapter.json_schemas(
        [
            ("Request", "validation", TypeAdapter(Request)),
            ("Reply", "validation", TypeAdapter(Reply)),
        ],
        schema_generator=_NamingRows,
    )
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": f"Counterfire protocol, version {VERSION}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in roots],
        "$defs": {name: root for (name, _), root in roots.items()} | shared["$defs"],
    }


class Member(NamedTuple):
    name: str
    schema: Schema
    required: bool


def members(shape: Schema) -> Iterator[Member]:
    """The fields of a map or of a row."""
    for item in shape.get("prefixItems", []):
        yield Member(item["title"], item, True)
    for name, item in shape.get("properties", {}).items():
        yield Member(name, item, name in shape.get("required", []))


def choices(schema: Schema) -> list[Schema]:
    return [*schema.get("anyOf", []), *schema.get("oneOf", [])]


def referent(schema: Schema) -> str:
    return str(schema["$ref"].rsplit("/", 1)[1])


def spell(schema: Schema, words: dict[str, str]) -> str:
    """A type in a notation that `words` gives: a format for each kind of type."""
    if "$ref" in schema:
        name = referent(schema)
        return words.get(name, words["ref"]).format(name=name, lower=name.lower())
    if values := ([schema["const"]] if "const" in schema else schema.get("enum")):
        return words["or"].join(words["value"].format(json.dumps(value)) for value in values)
    if options := choices(schema):
        return words["or"].join(spell(option, words) for option in options)
    if "prefixItems" in schema:
        return words["pair"].format(*(spell(item, words) for item in schema["prefixItems"]))
    if schema["type"] == "array":
        return words["array"].format(spell(schema["items"], words))
    if schema["type"] == "object":
        inner = schema["additionalProperties"]
        return words["map"].format(words["any"] if inner is True else spell(inner, words))
    return words[schema.get("format") or schema["type"]]
