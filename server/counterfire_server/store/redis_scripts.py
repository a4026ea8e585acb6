"""The scripts that run in Redis. Each declares all of its keys, and they share a slot."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Final

Command = tuple[Any, ...]

# These store next to nothing, and a node must keep its matches while Redis is full.
_EVEN_WHEN_FULL: Final = {"beat", "census", "claim", "mark", "rest", "roll_call"}
_SOURCES: Final = {
    file.name.removesuffix(".lua"): file.read_bytes()
    for file in files(__package__).iterdir()
    if file.name.endswith(".lua")
}


def _whole(name: str, text: bytes) -> bytes:
    if b"= downtime(" in text:  # one script cannot call another
        text = _SOURCES["downtime"] + text
    return b"#!lua flags=allow-oom\n" + text if name in _EVEN_WHEN_FULL else text


_SCRIPTS: Final = {name: _whole(name, text) for name, text in _SOURCES.items()}
_SHA: Final = {name: hashlib.sha1(text).hexdigest() for name, text in _SCRIPTS.items()}
_TEXT: Final = {_SHA[name]: text for name, text in _SCRIPTS.items()}


def script(name: str, keys: Sequence[str], *arguments: object) -> Command:
    return ("EVALSHA", _SHA[name], len(keys), *keys, *arguments)


def in_full(call: Command) -> Command:
    """The same call, for a server that may not know the script. It does afterwards."""
    return ("EVAL", _TEXT[call[1]], *call[2:])


def key_of(command: Command) -> str:
    """The key by which a command finds its primary."""
    key: str | bytes = command[3 if command[0] in ("EVALSHA", "EVAL") else 1]
    return key if isinstance(key, str) else key.decode()
