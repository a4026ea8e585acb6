"""What a run of offline games has in common."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Self

from counterfire_engine.content.lineup import lined_up
from counterfire_server.content.folder import Folder
from counterfire_server.content.offer import Offer
from counterfire_server.matches.mustering import require_enough
from counterfire_server.matches.offline import Table
from counterfire_server.matches.terms import Content

_open = lru_cache(maxsize=16)(Content)


@dataclass(frozen=True)
class Fixture:
    pinned: bytes
    budget: int | None = None
    average_damage: bool = False

    @classmethod
    def of(
        cls,
        scenario: str | PathLike[str],
        *,
        content: str | PathLike[str] | None = None,
        budget: int | None = None,
        average_damage: bool = False,
        sides: int | None = None,
        team: int = 1,
    ) -> Self:
        """`scenario` is a name or a file, and `content` is a host's folder."""
        file, folder = Path(scenario), None if content is None else Path(content)
        if file.suffix.lower() == ".toml":
            pinned = Folder.around(file, folder).pin(file)
        else:
            offer, name = Offer(folder), str(scenario).lower()
            offer.require(name)
            pinned = offer.pinned(name)
        pinned = lined_up(pinned, sides, team)
        if budget is not None:
            require_enough(_open(pinned).setup, budget)
        return cls(pinned, budget, average_damage)

    @property
    def sides(self) -> list[str]:
        return [side.name for side in _open(self.pinned).setup.scenario.sides]

    @property
    def seat_sides(self) -> list[int]:
        return list(_open(self.pinned).setup.seat_sides)

    def table(self, seed: int) -> Table:
        secret = hashlib.sha256(str(seed).encode()).digest()
        return Table(_open(self.pinned), secret, None, self.budget, self.average_damage)
