"""What was measured, against which targets, as Markdown and as JSON."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from measuring.runs import Figures


@dataclass(frozen=True)
class Spread:
    median: float
    least: float
    most: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Spread":
        listed = list(values)
        return cls(statistics.median(listed), min(listed), max(listed))

    @classmethod
    def across(cls, runs: Iterable[Figures], *keys: str) -> "Spread":
        """Of the sum of these figures in each run."""
        return cls.of(sum(run[key] for key in keys) for run in runs)

    def __str__(self) -> str:
        least, most = number(self.least), number(self.most)
        return number(self.median) + ("" if least == most else f" ({least}–{most})")


@dataclass(frozen=True)
class Target:
    """`measured` may be `most` times `against`, by their medians; or just under, if `strict`."""

    name: str
    measured: Spread
    against: Spread
    most: float
    strict: bool = False

    @property
    def ratio(self) -> float | None:
        """A run that is too short to move the clock or the memory has none, and proves nothing."""
        if min(self.measured.median, self.against.median) <= 0:
            return None
        return self.measured.median / self.against.median

    @property
    def met(self) -> bool:
        ratio = self.ratio
        return ratio is not None and (ratio < self.most if self.strict else ratio <= self.most)

    def row(self) -> list[object]:
        ratio = "-" if self.ratio is None else f"{self.ratio:.3f}"
        most = f"{'<' if self.strict else '≤'} {self.most:g}"
        return [
            self.name,
            self.measured,
            self.against,
            ratio,
            most,
            "yes" if self.met else "**no**",
        ]


@dataclass
class Finding:
    """`figures` are by row and then by column, and `flags` are reasons to doubt them."""

    name: str
    title: str
    figures: dict[str, dict[str, Spread]]
    targets: list[Target]
    flags: list[str] = field(default_factory=list)
    runs: dict[str, list[Figures]] = field(default_factory=dict)

    @property
    def sound(self) -> bool:
        return not self.flags and all(target.met for target in self.targets)

    def markdown(self) -> str:
        columns = list(dict.fromkeys(name for row in self.figures.values() for name in row))
        rows = [[name, *(row.get(c, "") for c in columns)] for name, row in self.figures.items()]
        heads = ["Target", "Measured", "Against", "Ratio", "Allowed", "Met"]
        parts = [f"### {self.title}", table(["", *columns], rows)]
        parts.append(table(heads, [target.row() for target in self.targets]))
        parts.append("\n".join(f"- **Flagged:** {flag}" for flag in self.flags))
        return "\n\n".join(filter(None, parts))

    def plain(self) -> dict[str, Any]:
        targets = [asdict(t) | {"ratio": t.ratio, "met": t.met} for t in self.targets]
        return asdict(self) | {"targets": targets}


def side_by_side(
    runs: dict[str, list[Figures]], rows: dict[str, str]
) -> dict[str, dict[str, Spread]]:
    return {
        words: {who: Spread.across(its, key) for who, its in runs.items()}
        for key, words in rows.items()
    }


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in [heads, *rows]]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])
