"""Text as the protocol's shorthand has it."""

from typing import Final

from counterfire_protocol.codec import pack
from counterfire_protocol.shorthand import WORDS

_PACKED: Final = {word: pack(index) for index, word in enumerate(WORDS)}


def packed_word(word: str) -> bytes:
    return _PACKED.get(word) or pack(word)
