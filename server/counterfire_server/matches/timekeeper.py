"""Moves a node's matches on: when a deadline comes, and when the store answers a write."""

import asyncio
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Final

from counterfire_server.matches.backlog import Backlog
from counterfire_server.matches.bots import Patience, only_bots
from counterfire_server.matches.clocks import Clocks
from counterfire_server.matches.committer import Committer
from counterfire_server.matches.match import Clock, Match

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

_CLOSING_MS: Final = 5  # a window this near its deadline may close as its last write is answered
_SLICE_S: Final = 0.015  # of resolving those due together, after which the sockets get a turn


class Timekeeper:
    def __init__(self, node: "Node", clock: Clock) -> None:
        self._node = node
        self._clock = clock
        self._matches = node.matches
        self._check_leases = node.leases.check
        self.founding: dict[str, asyncio.Future[bool]] = {}  # new matches, until they are stored
        self.clocks = Clocks(clock, self._ring)
        self.committer = Committer(
            node.store,
            node.leases,
            node.settings.commit_ms,
            self.clocks,
            self.advance,
            self._answered,
            node.pause,
        )
        self.backlog = Backlog(self.advance, self.committer.between_commits)
        self._backlogged = self.backlog.jobs
        self._patience = Patience(node.settings.bot_wait_s, self.advance)

    def advance(self, match: Match) -> None:
        self._check_leases()
        try:
            if self._holds(match):
                match.advance()
        except Exception as error:
            self._node.fault(match, error)

    def run_out(self, match: Match) -> None:
        self._catch_up(match)
        self.advance(match)
        # Otherwise the answer to the write that is on its way sets the timer.
        if match.journal.settled and not match.paused and self._holds(match):
            self.clocks.set(match)

    def _holds(self, match: Match) -> bool:
        return self._matches.get(match.id) is match

    def _answered(self, match: Match, stored: bool) -> None:
        due = match.due
        unread = self.committer.has_unread(match) or match in self._backlogged
        if unread and due is not None and due <= self._clock() + _CLOSING_MS:
            self._catch_up(match)
        if not self._holds(match):
            return
        if not stored:
            self._node.lose(match)
            return
        if self.founding and (founding := self.founding.pop(match.id, None)):
            founding.set_result(True)
        try:
            match.committed()
        except Exception as error:
            self._node.fault(match, error)
            return
        if match.paused:
            self._node.pauses.answered(match)
        if match.result is None:
            self.clocks.set(match)
            self._patience.watch(match)
        else:
            self._node.tidy(match)

    def _catch_up(self, match: Match) -> None:
        """Orders that came in time are in time."""
        self.committer.catch_up(match)
        if match in self._backlogged:
            self.backlog.catch_up(match)

    def _ring(self, matches: list[Match]) -> None:
        unattended = self._node.dormitory.unattended
        until = monotonic() + _SLICE_S
        for place, match in enumerate(matches):
            if place and monotonic() >= until:
                asyncio.get_running_loop().call_soon(self._ring, matches[place:])
                break
            if only_bots(match) or unattended(match):
                self.backlog.add(match, partial(self.run_out, match))
            else:
                self.run_out(match)
        self.committer.hurry()
