"""The limits on what a client may send, and the base class that enforces them."""

from typing import Annotated, Final

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

MAX_MESSAGE_BYTES: Final = 32 * 1024
MAX_ORDERS: Final = 256
MAX_FAULTS: Final = 4 * MAX_ORDERS  # in one message; naming each takes time
MAX_PREVIEWS: Final = 32
MAX_SIDES: Final = 8
MAX_SEATS: Final = 32
MAX_PAGE: Final = 50
DEFAULT_PAGE: Final = 20

# The compiled engine's integers wrap at 2**63, so squares of these must stay far below it.
Coordinate = Annotated[int, Field(ge=0, le=100_000_000)]
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]
Key = Annotated[str, Field(min_length=1, max_length=64)]
# No control characters, and none of the marks that reverse the text around a name.
PLAIN_TEXT: Final = r"^[^\p{Cc}\u202a-\u202e\u2066-\u2069]+$"
Name = Annotated[str, Field(min_length=1, max_length=32, pattern=PLAIN_TEXT)]
ClockMs = Annotated[int, Field(ge=100, le=14 * 24 * 3600 * 1000)]


@with_config(ConfigDict(strict=True, extra="forbid", allow_inf_nan=False))
class Inbound(TypedDict):
    """Nothing is coerced, and a misspelt field is an error."""
