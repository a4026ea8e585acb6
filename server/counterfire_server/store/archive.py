"""What an operator's commands ask of a store: all that it holds, out and in, and deletion."""

from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Sequence
from typing import Protocol

import msgspec


class RefusedError(Exception):
    """The store is in no state for that. The text says why, and what to do."""


class _Row(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """Export files hold these, so a change to one is a new version of that file."""


class NodeRow(_Row, tag="node"):
    """The clocks of a node's matches have stood still since its last `beat`."""

    node: str
    beat: int


class ContentRow(_Row, tag="content"):
    digest: str
    data: bytes


class MatchRow(_Row, tag="match"):
    """One that sleeps has no `lease`. Its `due` allows for every outage before the last beat."""

    match: str
    lease: str
    writes: int
    due: int | None
    roster: bytes
    state: bytes


class LogRow(_Row, tag="log"):
    match: str
    data: bytes


class ChunkRow(_Row, tag="chunk"):
    match: str
    index: int
    data: bytes


class CardRow(_Row, tag="card"):
    match: str
    data: bytes


class EntryRow(_Row, tag="entry"):
    key: str
    value: bytes


Row = NodeRow | ContentRow | MatchRow | LogRow | ChunkRow | CardRow | EntryRow


class Archive(Protocol):
    async def exists(self) -> bool:
        """Whether the store has ever been opened. Only this can be asked before it is."""

    async def require_whole(self) -> None:
        """Refuse a store whose last restore did not finish."""

    async def served(self) -> bool:
        """Whether any node is alive."""

    def dump(self) -> AsyncGenerator[Sequence[Row]]:
        """Everything as it stood at one instant, a few rows at a time; or else `RefusedError`.

        A match's log and chunks come in their order.
        """

    async def restore(self, batches: Iterable[Sequence[Row]]) -> None:
        """Fill a store that is empty, or whose last restore did not finish."""

    async def forget(self, matches: Sequence[str]) -> None:
        """Delete all of each match that is over. Any other is left alone."""

    def rosters(self) -> AsyncIterator[tuple[str, bytes]]:
        """Every match's, with its id."""

    async def digests(self) -> set[str]:
        """Every content's."""

    async def forget_contents(self, digests: Collection[str]) -> None: ...


def half_imported() -> RefusedError:
    return RefusedError(
        "An import into this store has not finished. "
        "If it was interrupted, run `counterfire admin import` again."
    )


def require_vacant(*, served: bool, filled: bool) -> None:
    if served:
        raise RefusedError("A server is running on this store. Stop it before you import.")
    if filled:
        raise RefusedError("This store already has matches or accounts. Import into an empty one.")
