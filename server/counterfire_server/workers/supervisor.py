"""Forks the workers, and keeps them going. It has no thread or event loop, so forking is safe."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Final

from counterfire_server.monitoring.logs import event
from counterfire_server.workers.board import PULSE_S, Row

log = logging.getLogger(__name__)

STOPPING: Final = (signal.SIGINT, signal.SIGTERM)
_LOOK_S: Final = 2 * PULSE_S
_START_S: Final = 120  # to read the content and open the store
_STOP_S: Final = 5  # handing over takes under a second
_IN_THE_WAY_S: Final = 2
_FIRST_DELAY_S: Final = 0.25
_LONGEST_DELAY_S: Final = 8
_STEADY_S: Final = 30  # a worker that served this long starts the back-off afresh

# Runs a worker, given its number and what to call once it serves. Returns why it could not start.
Work = Callable[[int, Callable[[], None]], str | None]


class StartError(Exception):
    """A worker could not start, before the server had been announced."""


@dataclass
class _Place:
    number: int
    row: Row
    process: BaseProcess | None = None
    line: Connection | None = None
    serving_since: float | None = None
    refusal: str | None = None
    due: float = 0
    delay: float = _FIRST_DELAY_S
    pulse: float = 0
    silent_looks: int = 0


class Supervisor:
    def __init__(self, board: list[Row], work: Work, stall_s: float, *, one_lock: bool) -> None:
        """With `one_lock`, a worker that stalls in a write keeps the others from the store."""
        self._board = board
        self._places = [_Place(number, row) for number, row in enumerate(board)]
        self._work = work
        self._stall_s = stall_s
        self._one_lock = one_lock
        self._stopping = False
        self._bell, self._bell_push = multiprocessing.Pipe(duplex=False)
        self._next_look = 0.0

    def start(self) -> bool:
        """Whether all are serving. If not, a signal came first."""
        for number in STOPPING:
            signal.signal(number, self._heed)
        for place in self._places:
            self._fork(place)
        while not self._stopping and any(place.serving_since is None for place in self._places):
            for _, why in self._watch():
                raise StartError(why)
        return not self._stopping

    def keep_going(self) -> None:
        """Returns at SIGINT or SIGTERM."""
        while not self._stopping:
            for place in self._places:
                if place.process is None and place.due <= time.monotonic():
                    try:
                        self._fork(place)
                    except StartError as error:
                        self._put_off(place, str(error))
            for place, why in self._watch():
                self._put_off(place, why)

    def stop(self) -> None:
        running = [place.process for place in self._places if place.process]
        # Until all have opened the store they hold nothing, and only wait for each other.
        starting = any(row.awaited for row in self._board)
        for process in running:
            if starting:
                process.kill()
            else:
                process.terminate()
        _wake(self._board)
        deadline = time.monotonic() + _STOP_S
        for process in running:
            process.join(max(deadline - time.monotonic(), 0))
            process.kill()
            process.join()

    def _heed(self, *_: object) -> None:
        if not self._stopping:
            self._stopping = True
            self._bell_push.send(None)  # a wait goes on after a signal

    def _put_off(self, place: _Place, why: str) -> None:
        now = time.monotonic()
        if place.serving_since is not None and now - place.serving_since > _STEADY_S:
            place.delay = _FIRST_DELAY_S
        facts = event("worker_ended", worker=place.number, restart_s=place.delay)
        log.warning("%s It starts again in %g s.", why, place.delay, extra=facts)
        place.due = now + place.delay
        place.delay = min(2 * place.delay, _LONGEST_DELAY_S)
        place.serving_since = None

    def _fork(self, place: _Place) -> None:
        place.refusal, place.silent_looks = None, 0
        # Held back until the child has dropped our handlers, which would swallow them.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING)
        try:
            place.line, theirs = multiprocessing.Pipe()
            with theirs:
                fork = multiprocessing.get_context("fork")
                process = fork.Process(target=self._be_worker, args=(place, theirs))
                process.start()
            place.process = process
        except OSError as error:
            place.line = None
            raise StartError(f"Cannot start a worker: {error.strerror}.") from None
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING)

    def _be_worker(self, place: _Place, line: Connection) -> None:
        for other in self._places:
            if other.line is not None:
                other.line.close()  # or it would outlive the supervisor
        place.row.pid = os.getpid()
        threading.Thread(target=self._outlive_nobody, args=(line,), daemon=True).start()
        for number in STOPPING:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING)

        def tell(refusal: str | None = None) -> None:
            with suppress(OSError):  # the supervisor has gone
                line.send(refusal)

        if refusal := self._work(place.number, tell):
            tell(refusal)

    def _outlive_nobody(self, line: Connection) -> None:
        """In a thread of the worker, so that it works even if the event loop is stuck."""
        wait([line])
        _wake(self._board)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_STOP_S)
        os._exit(1)

    def _watch(self) -> list[tuple[_Place, str]]:
        """Wait a moment. Returns the workers that have ended, each with the reason."""
        lines = {place.line: place for place in self._places if place.line is not None}
        until = min([self._next_look, *(p.due for p in self._places if p.due and not p.process)])
        heard = wait([self._bell, *lines], max(until - time.monotonic(), 0))
        if self._stopping:  # Ctrl-C reaches the workers too
            return []
        ended = []
        for line, place in lines.items():
            if line in heard:
                try:
                    place.refusal = line.recv()
                    if place.refusal is None:
                        place.serving_since = time.monotonic()
                except (EOFError, OSError):
                    ended.append((place, self._bury(place)))
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _LOOK_S
            for place in self._places:
                self._look_at(place)
        return ended

    def _look_at(self, place: _Place) -> None:
        """Looks are counted, not seconds, so time for which we too stood still is not theirs."""
        if place.process is None:
            return
        place.silent_looks = place.silent_looks + 1 if place.row.pulse == place.pulse else 0
        place.pulse = place.row.pulse
        limit = self._stall_s
        if place.serving_since is None:
            limit = _START_S
        elif self._one_lock and any(row.lively and row.paused for row in self._board):
            limit = min(limit, _IN_THE_WAY_S)
        if place.silent_looks * _LOOK_S >= limit:
            place.refusal = f"Worker {place.number} stalled for {limit:g} s, and was killed."
            place.process.kill()

    def _bury(self, place: _Place) -> str:
        assert place.process is not None and place.line is not None
        place.process.kill()  # it has closed its line, so is ending in any case
        place.process.join()
        status = place.process.exitcode
        place.process.close()
        place.line.close()
        place.process = place.line = None
        place.row.clear()
        return place.refusal or f"Worker {place.number} ended with status {status}."


def _wake(board: list[Row]) -> None:
    """A stopped process heeds no other signal."""
    for row in board:
        if pid := row.pid:
            with suppress(OSError):
                os.kill(pid, signal.SIGCONT)
