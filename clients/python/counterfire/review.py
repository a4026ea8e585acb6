"""A finished match: what each side knew on every turn, and the truth."""

from collections.abc import Iterator
from typing import Final

from counterfire.view import Raw, View
from counterfire_protocol.acts import RefereeCommand
from counterfire_protocol.facts import Fact
from counterfire_protocol.rows import by_kind, read_rows

_FACTS: Final = by_kind(Fact)


def read_facts(windows: list[Raw]) -> list[Fact]:
    return read_rows(_FACTS, (fact for past in windows for fact in past["facts"]))


class Review:
    """`facts` are in the order in which they happened."""

    def __init__(self, windows: list[Raw]) -> None:
        self._windows = windows
        self.facts = read_facts(windows)

    @property
    def deeds(self) -> list[tuple[int, RefereeCommand]]:
        """The referee's commands, each with its window, but for the acts that were taken back."""
        return [
            (number, sent["deed"])
            for number, past in enumerate(self._windows)
            for sent in past["commands"]
            if "deed" in sent and not sent["undone"]
        ]

    def views(self, side: int) -> Iterator[View]:
        """The side's view after each turn, from turn 0. Its own units are the truth about them."""
        view = View()
        for past in self._windows:
            for frame in past["frames"][side]:
                view.events = [(frame["turn"], event) for event in view.apply(frame)]
                yield view
