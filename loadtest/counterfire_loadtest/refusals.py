"""When a server turns clients away: trying again, and saying which setting to raise."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

from counterfire import RequestError
from counterfire_protocol.errors import TRANSIENT

T = TypeVar("T")

_AGAIN_S: Final = 0.25
_SETTINGS: Final = {
    "HTTP 429": "--connections-per-address",
    "HTTP 503": "--max-connections",
    "matches an hour": "--matches-per-address-hour",
    "that are unfinished": "--unfinished-per-address",
    "all the matches it can hold": "--max-matches, or its --max-load if it is busy",
}


def explain(error: Exception) -> str:
    if not isinstance(error, RequestError | OSError):
        return f"A client failed: {error!r}."
    text = (str(error) or "The server did not answer").removesuffix(" Try later.").rstrip(".")
    if isinstance(error, RequestError) and error.code == "too_fast":
        return f"{text}. Raise the server's --work-per-second."
    for sign, setting in _SETTINGS.items():
        if sign in text:
            return f"{text}. Raise the server's {setting}."
    return f"{text}."


def is_crowded(error: OSError) -> bool:
    """Whether the server is there, and may take a connection once others have closed."""
    return "HTTP 429" in str(error) or "HTTP 503" in str(error)


async def persist(
    attempt: Callable[[], Awaitable[T]],
    patience_s: float,
    redial: Callable[[OSError], bool] = lambda _: True,
) -> T:
    """The SDK leaves it to its caller to try a first connection again."""
    async with asyncio.timeout(patience_s):
        while True:
            try:
                return await attempt()
            except OSError as error:
                if not redial(error):
                    raise
            except RequestError as error:
                if error.code not in TRANSIENT:
                    raise
            await asyncio.sleep(_AGAIN_S)
