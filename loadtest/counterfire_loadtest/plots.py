"""The report's plots, as SVG."""

import math
from typing import Final, NamedTuple
from xml.etree import ElementTree

import leather

from counterfire_loadtest.stretch import Figures

_WIDTH: Final = 520
_HEIGHT: Final = 290
_COLOURS: Final = ("#0072b2", "#d55e00", "#009e73")  # that the colour-blind can tell apart
_LIMIT_COLOUR: Final = "#555"
_FEW_POINTS: Final = 30  # each is then marked
_MOST_TICKS: Final = 6


class Plot(NamedTuple):
    """`lines` names the figure that each shows. A dashed one is drawn at the figure `limit`."""

    title: str
    lines: dict[str, str]
    limit: str = ""


LATENCY: Final = Plot(
    "Latency from when a turn was due, ms",
    {"p50": "p50_ms", "p99": "p99_ms", "generator's lag": "generator_lag_p99_ms"},
    "p99_limit_ms",
)
THROUGHPUT: Final = Plot("Throughput, turns a second", {"turns": "turns_per_s"})
CPU: Final = Plot(
    "CPU, cores", {"server": "server_cpu", "Redis": "redis_cpu", "generator": "generator_cpu"}
)
MEMORY: Final = Plot("The server's memory, MB", {"memory": "rss_mb"})


def draw(plot: Plot, rows: list[Figures], across: str, label: str, limit: float | None) -> str:
    """It is empty if nothing was measured."""
    leather.theme.background_color = "#fff"
    leather.theme.label_color = "#555"
    leather.theme.margin = 0.035
    chart = leather.Chart()
    values = [limit or 0]
    marks = []
    for (name, figure), colour in zip(plot.lines.items(), _COLOURS, strict=False):
        if points := [(row[across], row[figure]) for row in rows if row[figure] is not None]:
            chart.add_line(points, name=name, stroke_color=colour)
            values += [value for _, value in points]
            marks.append((points, colour))
    if not marks:
        return ""
    xs, ys = _ticks(max(row[across] for row in rows)), _ticks(max(values))
    if limit:
        edges = [(0, limit), (xs[-1], limit)]
        chart.add_line(edges, name="limit", stroke_color=_LIMIT_COLOUR, stroke_dasharray="5")
    if len(rows) <= _FEW_POINTS:
        for points, colour in marks:
            chart.add_series(leather.Series(points), _Marks(colour))
    chart.add_x_scale(0, xs[-1])
    chart.add_y_scale(0, ys[-1])
    chart.add_x_axis(xs, _tick_label, label)
    chart.add_y_axis(ys, _tick_label)
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    svg = ElementTree.Element("svg", {"viewBox": box, "role": "img", "aria-label": plot.title})
    svg.append(chart.to_svg_group(_WIDTH, _HEIGHT))
    return ElementTree.tostring(svg, encoding="unicode")


class _Marks(leather.Dots):  # type: ignore[misc]
    def legend_to_svg(self, *_: object) -> list[object]:
        """Their line is in the legend already."""
        return []


def _ticks(most: float) -> list[float]:
    """Round ones, from 0 to at least `most`."""
    most = most or 1
    unit = 10.0 ** math.floor(math.log10(most / _MOST_TICKS))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n * _MOST_TICKS >= most)
    return [step * n for n in range(math.ceil(most / step) + 1)]


def _tick_label(value: float, *_: int) -> str:
    return f"{float(value):,g}"
