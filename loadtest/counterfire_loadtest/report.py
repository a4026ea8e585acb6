"""A run as one HTML page, which asks for nothing else."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from html import escape
from typing import Any, Final

from counterfire_loadtest.plots import CPU, LATENCY, MEMORY, THROUGHPUT, draw
from counterfire_loadtest.stretch import Figures

_STYLE: Final = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 1080px; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin: 2rem 0 .5rem } h3 { margin: .5rem 0; font-size: 1rem }
svg text { font: 13px system-ui, sans-serif }
.verdict { font-size: 1.15rem; padding: .8rem 1rem; border-left: 5px solid #009e73; background: #f4f6f7 }
.doubtful { border-color: #e69f00 } .failed { border-color: #d55e00 }
.pair { display: grid; gap: 0 2rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)) }
.wide { overflow-x: auto } .note { color: #555; margin: 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e4e4e4; text-align: right }
th:first-child { text-align: left } tbody th { font-weight: normal } .pair td { overflow-wrap: anywhere }
"""  # noqa: E501
_STEP_COLUMNS: Final = {
    "matches": "Battles",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "turns_per_s": "Turns a second",
    "server_cpu": "Server cores",
    "generator_cpu": "Generator cores",
    "rss_mb": "MB",
    "skipped_turns": "Skipped",
    "held": "Held",
    "limited_by": "Limited by",
}
_SETTINGS: Final = ("version", "scenario", "units_per_side", "tick_s", "nodes", "generators")
_ELSEWHERE: Final = {*_SETTINGS, "peer", "verdict", "hardware", "samples", "steps"}


def page(figures: Figures, options: dict[str, Any]) -> str:
    """`options` are those that the command was given."""
    in_doubt = figures["limited_by"] or figures["errors"]  # a ramp can hold, and then end in one
    mood = "failed" if not figures["held"] else "doubtful" if in_doubt else ""
    parts = [
        "<h1>Counterfire load test</h1>",
        f'<p class="note">{datetime.now(UTC):%Y-%m-%d %H:%M} UTC</p>',
        f'<p class="verdict {mood}">{_text(figures["verdict"])}</p>',
    ]
    if steps := figures.get("steps"):
        parts += ["<h2>By the number of battles</h2>", _plots(figures, steps, "matches", "battles")]
        parts.append(_steps(steps))
    samples = figures["samples"]
    parts += ["<h2>Over time</h2>", _phases(samples), _plots(figures, samples, "at_s", "seconds")]
    settings = [(name, figures[name]) for name in _SETTINGS]
    settings += [(f"--{name.replace('_', '-')}", value) for name, value in options.items()]
    found = [(name, value) for name, value in figures.items() if name not in _ELSEWHERE]
    setting = _table("Settings", settings) + _table("This machine", figures["hardware"].items())
    parts.append(
        f'<div class="pair"><div>{_table("Figures", found)}</div><div>{setting}</div></div>'
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<title>Counterfire load test</title><link rel="icon" href="data:,">'
        f"<style>{_STYLE}</style>" + "\n".join(parts) + "</html>\n"
    )


def _plots(figures: Figures, rows: list[Figures], across: str, label: str) -> str:
    unmeasured = '<p class="note">Not measured. With --url, give --metrics.</p>'
    drawn = [
        f"<div><h3>{escape(plot.title)}</h3>"
        + (draw(plot, rows, across, label, figures.get(plot.limit)) or unmeasured)
        + "</div>"
        for plot in (LATENCY, THROUGHPUT, CPU, MEMORY)
    ]
    return f'<div class="pair">{"".join(drawn)}</div>'


def _phases(samples: list[Figures]) -> str:
    unmeasured = [sample["at_s"] for sample in samples if sample["phase"] != "measuring"]
    if not unmeasured:
        return ""
    return f'<p class="note">The last seating and warming up ended at {unmeasured[-1]:,.0f} s.</p>'


def _steps(steps: list[Figures]) -> str:
    head = "".join(f"<th>{title}</th>" for title in _STEP_COLUMNS.values())
    rows = "".join(_row(*(step[name] for name in _STEP_COLUMNS)) for step in steps)
    return f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>{rows}</table></div>'


def _table(title: str, rows: Iterable[tuple[str, Any]]) -> str:
    body = "".join(_row(name.replace("_", " "), value) for name, value in rows)
    return f"<h2>{title}</h2><table><tbody>{body}</table>"


def _row(head: Any, *cells: Any) -> str:
    return f"<tr><th>{_text(head)}</th>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}</tr>"


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}"
    # Reports get passed round, so an address loses its password.
    return "–" if value in (None, "") else escape(re.sub(r"(?<=://)[^/\s]*@", "", str(value)))
