"""What may be a name, and which names are the same one."""

import re
import unicodedata
from typing import Final

from counterfire_protocol.errors import RequestError

# Unicode's default ignorable code points, and the blank Braille cell.
_INVISIBLE: Final = re.compile(
    r"[\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def folded(name: str) -> str:
    """Names that differ only in case, width, spacing or invisible characters are one name."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name))
    return unicodedata.normalize("NFKC", plain.casefold())


def legible(name: str) -> str:
    """The name as it is shown."""
    if all(unicodedata.category(character)[0] in "CM" for character in folded(name)):
        raise RequestError("malformed", "That name is blank. Put a letter or a digit in it.")
    return " ".join(name.split())
