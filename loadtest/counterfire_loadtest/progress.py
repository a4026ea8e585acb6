"""How a run is going, on standard error: a live bar on a terminal, and otherwise a few lines."""

import time
from typing import Final, Self

from rich import progress
from rich.console import Console

from counterfire_loadtest.stretch import Figures

_LINE_S: Final = 10
_LINES_A_PHASE: Final = 20  # at most about this many, however long it lasts


class Progress:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(bar_width=12),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[news]}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("starting", total=None, news="")
        self._news = ""
        self._printed = time.monotonic(), "", 0.0

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def note(self, sample: Figures) -> None:
        news = [f"{sample['matches']:,} battles", f"{sample['turns_per_s']:,.0f} turns/s"]
        if sample["p99_ms"] is not None:
            news.append(f"p99 {sample['p99_ms']:.0f} ms")
        if sample["server_cpu"] is not None:
            news.append(f"CPU {sample['server_cpu']:.0%}")
        self._news = ", ".join(news)

    def show(self, phase: str, share: float) -> None:
        share = min(share, 0.99)  # Rich takes a full bar for finished
        self._bar.update(self._task, description=phase, total=1, completed=share, news=self._news)
        at, last_phase, last_share = self._printed
        moved = phase != last_phase or abs(share - last_share) >= 1 / _LINES_A_PHASE
        if self._bar.disable and moved and time.monotonic() - at >= _LINE_S:
            self._printed = time.monotonic(), phase, share
            self.say(f"{phase} {share:.0%}: {self._news}")

    def say(self, line: str) -> None:
        self._console.print(line, soft_wrap=True)
