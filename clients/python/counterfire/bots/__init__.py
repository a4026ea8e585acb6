"""The built-in bots."""

import pkgutil
from typing import Final

from counterfire.bot import Bot
from counterfire.bots.instructor import Instructor
from counterfire.bots.random import Random
from counterfire.bots.recruit import Recruit
from counterfire.bots.veteran.commander import Veteran

__all__ = ["BUILT_IN", "Instructor", "Random", "Recruit", "Veteran", "find_bot"]

BUILT_IN: Final[dict[str, type[Bot]]] = {
    "recruit": Recruit,
    "veteran": Veteran,
    "random": Random,
    "instructor": Instructor,
}


def find_bot(name: str) -> type[Bot]:
    """A built-in bot by name, or anyone's as `module:Class`."""
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if ":" not in name:
        raise ValueError(
            f"There is no bot {name!r}. Choose {', '.join(BUILT_IN)}, or module:Class."
        )
    try:
        found = pkgutil.resolve_name(name)
    except Exception as error:  # importing runs the author's code, which can raise anything
        raise ValueError(f"Cannot load {name!r}: {type(error).__name__}: {error}") from error
    if not (isinstance(found, type) and issubclass(found, Bot)) or found.__abstractmethods__:
        raise ValueError(f"{name!r} must be a subclass of counterfire.Bot that defines `orders`.")
    return found
