"""What a match keeps about its clock, beside the deadline. It is stored with the roster."""

from dataclasses import dataclass
from typing import Final

from counterfire_protocol.replies import Recess

LONGEST_RECESS_MS: Final = 14 * 24 * 3600 * 1000
# So that whoever ends a recess cannot close the window before the others have looked up.
LEAST_AFTER_RECESS_MS: Final = 10_000


@dataclass(slots=True)
class Pace:
    recess: Recess | None = None
    left_ms: int = 0  # on the clock when it was stopped
