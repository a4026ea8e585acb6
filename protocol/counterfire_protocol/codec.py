"""Bytes to messages and back."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Final

import msgspec
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from counterfire_protocol import VERSION
from counterfire_protocol.bounds import MAX_FAULTS, MAX_MESSAGE_BYTES
from counterfire_protocol.errors import RequestError
from counterfire_protocol.messages import Request, TaggedRequest
from counterfire_protocol.pings import Ping
from counterfire_protocol.requests import Orders, Preview, Ready
from counterfire_protocol.structs import as_struct

# Orders that did not pass, by their index in the message, each with the reason.
Faults = Mapping[int, str]

_validate: Final = TypeAdapter[Request](TaggedRequest).validator.validate_python
# The requests that come all the time are checked as they are decoded, in a quarter of the time.
# Whatever that turns down goes on to pydantic, which can name every fault.
_decode_frequent: Final = msgspec.msgpack.Decoder(as_struct(Orders | Ready | Preview | Ping)).decode
_UNDECODABLE: Final = ValueError, OverflowError, TypeError, RecursionError
_QUOTED: Final = 200  # a reason can quote the sender's own text
_IN_MEMORY: Final = re.compile(r" object at 0x\w+")  # as pydantic quotes a msgpack extension
_FILLER: Final = {"kind": "hold", "unit": 0}

# msgspec's msgpack takes under half the time of the `msgpack` package's, both ways.
pack: Final[Callable[[object], bytes]] = msgspec.msgpack.Encoder().encode
unpack: Final[Callable[[bytes], Any]] = msgspec.msgpack.Decoder().decode
Raw: Final = msgspec.Raw  # bytes that are packed already

PING: Final = pack({"type": "ping", "id": 0})
PONG: Final = pack({"type": "pong", "id": 0})


def error_message(error: RequestError, request_id: int | None) -> bytes:
    request_id = error.request_id if request_id is None else request_id
    return pack({"type": "error", "id": request_id, "code": error.code, "text": error.text})


def read_request(data: bytes) -> tuple[Request, Faults]:
    """Validate a client's message.

    A bad order does not spoil the others. A filler keeps its place, and the caller must skip
    every index in the faults.
    """
    if len(data) > MAX_MESSAGE_BYTES:
        raise RequestError(
            "too_large",
            f"That message is {len(data):,} bytes; the limit is {MAX_MESSAGE_BYTES:,}. "
            "Send fewer orders at a time.",
        )
    try:
        return msgspec.to_builtins(_decode_frequent(data)), {}
    except _UNDECODABLE:
        return read_any_request(data)


def read_any_request(data: bytes) -> tuple[Request, Faults]:
    try:
        message = unpack(data)
    except _UNDECODABLE:
        message = None
    if not isinstance(message, dict):
        raise RequestError("malformed", "Send each message as one msgpack map with text keys.")
    if message.get("v", VERSION) != VERSION:
        raise RequestError(
            "version",
            f"This server speaks protocol version {VERSION}. Use a client of that version.",
            _id_of(message),
        )
    try:
        return _validate(message), {}
    except ValidationError as error:
        if (count := error.error_count()) > MAX_FAULTS:
            text = f"That message has {count:,} faults. Send a part of it to have them named."
            raise RequestError("malformed", text, _id_of(message)) from None
        faults = _faults(message, error.errors(include_url=False, include_input=False))
    for index in faults:
        message["orders"][index] = _FILLER
    return _validate(message), faults


def _faults(message: dict[str, Any], problems: list[ErrorDetails]) -> Faults:
    faults: dict[int, str] = {}
    for problem in problems:
        match problem["loc"]:
            case (_, "orders", int(index), *inside):
                faults.setdefault(index, _sentence(inside[1:], problem))
            case place:
                raise RequestError(
                    "malformed", _sentence(list(place[1:]), problem), _id_of(message)
                )
    return faults


def _sentence(place: list[str | int], problem: ErrorDetails) -> str:
    field = _IN_MEMORY.sub("", ".".join(map(str, place)))[:_QUOTED]
    reason = _IN_MEMORY.sub("", problem["msg"])[: 2 * _QUOTED]
    if problem["type"] == "string_pattern_mismatch":
        reason = "Leave out control characters"
    return f"Field {field!r}: {reason}." if field else f"{reason}."


def _id_of(message: dict[str, Any]) -> int | None:
    request_id = message.get("id")
    return request_id if type(request_id) is int else None
