"""Plays the built-in bots against each other, and writes the table in docs/bots.md.

It exits with 1 if a figure misses its target.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

PAGE = Path(__file__).parent.parent / "docs/bots.md"
MIRROR_GAMES = 200  # an even match needs more of them to show it
GAMES = 100
HEAD = """\
| Scenario | Beats `random` | Beats `recruit` | Against itself | Drawn | First contact | Windows | Quiet |
|---|---|---|---|---|---|---|---|"""  # noqa: E501


def counterfire(*arguments: str) -> Any:
    command = [sys.executable, "-m", "counterfire_server", *arguments, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def row(scenario: str) -> tuple[str, list[str]]:
    """The scenario's line of the table, and the targets that it misses."""
    random, recruit, mirror = (
        counterfire("simulate", scenario, "--bots", bots, "--swap", "--games", str(games))
        for bots, games in (
            ("veteran,random", GAMES),
            ("veteran,recruit", GAMES),
            ("veteran", MIRROR_GAMES),
        )
    )
    over_random, over_recruit = (run["bots"]["veteran"]["rate"] for run in (random, recruit))
    decided, windows = sum(mirror["wins"]), mirror["windows"]
    shares = [f"{name} {won['wins'] / decided:.0%}" for name, won in mirror["sides"].items()]
    cells = [
        f"`{scenario}`",
        f"{over_random:.1%}",
        f"{over_recruit:.1%}",
        ", ".join(shares),
        f"{mirror['draws'] / MIRROR_GAMES:.1%}",
        str(mirror["first_contact"]["high"]),
        f"{windows['low']}–{windows['high']}",
        f"{mirror['quiet']:.1%}",
    ]
    targets = {
        "beating random": over_random >= 0.95,
        "beating recruit": over_recruit >= 0.7,
        "balance": max(mirror["wins"]) <= 0.65 * decided,
        "draws": mirror["draws"] < 0.15 * MIRROR_GAMES,
        "first contact": mirror["first_contact"]["high"] <= 3,
        "length": 15 <= windows["median"] <= 40,
        "quiet": mirror["quiet"] < 0.05,
    }
    missed = [f"{scenario}: {name}" for name, met in targets.items() if not met]
    return f"| {' | '.join(cells)} |", missed


def main() -> None:
    lines, missed = [HEAD], []
    for scenario in counterfire("scenarios"):
        if scenario["name"] != "reference":
            line, faults = row(scenario["name"])
            print(line, flush=True)
            lines.append(line)
            missed += faults
    table = "\n".join(lines)
    page = re.sub(
        r"(?<=<!-- results -->\n).*(?=<!-- /results -->)",
        f"{table}\n",
        PAGE.read_text("utf-8"),
        flags=re.DOTALL,
    )
    PAGE.write_text(page, "utf-8")
    if missed:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
