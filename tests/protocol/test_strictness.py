"""Every part of every request is strict and bounded, however deeply it is nested."""

from pydantic import TypeAdapter

from counterfire_protocol.codec import pack, read_request
from counterfire_protocol.messages import TaggedRequest


def parts(schema, path=""):
    """Each node of pydantic's schema, with the fields that lead to it."""
    if isinstance(schema, dict):
        if isinstance(schema.get("type"), str):
            yield path, schema
        for key, value in schema.items():
            if key != "metadata":
                yield from parts(value, f"{path}.{key}")
    elif isinstance(schema, list | tuple):
        for value in schema:
            yield from parts(value, path)


def of_type(kind):
    return [(p, s) for p, s in parts(TypeAdapter(TaggedRequest).core_schema) if s["type"] == kind]


def test_no_nested_map_coerces_or_takes_unknown_fields():
    maps = of_type("typed-dict")
    assert len(maps) > 60
    for _, shape in maps:
        config = shape["config"]
        assert config["strict"] and config["extra_fields_behavior"] == "forbid", shape["cls"]


def test_no_request_has_a_float_or_a_type_that_msgpack_cannot_give():
    assert [path for kind in ("float", "tuple", "enum", "any") for path, _ in of_type(kind)] == []


def test_every_integer_is_small_enough_to_multiply_in_the_compiled_engine():
    only_compared = (".v.schema", ".mark.schema")
    numbers = [(path, shape) for path, shape in of_type("int") if not path.endswith(only_compared)]
    assert len(numbers) > 100
    for path, number in numbers:
        assert -(2**31) < number["ge"] <= number["le"] < 2**31, path


def test_every_list_and_text_has_a_longest_length():
    assert [p for kind in ("list", "str") for p, s in of_type(kind) if "max_length" not in s] == []


def test_a_key_given_twice_is_checked_as_it_will_be_used():
    fields = pack({"type": "ready", "id": 1, "window": "wrong", "ready": True})[1:]
    request, _ = read_request(b"\x85" + fields + pack("window") + pack(3))
    assert request["window"] == 3
