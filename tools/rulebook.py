"""Run from the top of the repository to rewrite the rulebook's tables from the catalogues.

A table stands between `<!-- table: NAME -->` and `<!-- end -->`; NAME is a function in `TABLES`.
"""

import re
from pathlib import Path

import rulebook_arms
import rulebook_ships
import rulebook_vehicles

PAGES = ["docs/vehicles.md", "docs/infantry.md", "docs/missiles.md", "docs/starships.md"]
TABLES = vars(rulebook_vehicles) | vars(rulebook_arms) | vars(rulebook_ships)


def _cell(value):
    if value is True:
        return "yes"
    return f"{value:,}" if value and isinstance(value, int | float) else value or ""


def _table(found):
    heading, *rows = TABLES[found[1]]()
    heads = heading.split("|")
    lines = ["| " + " | ".join(map(_cell, row)) + " |" for row in (heads, *rows)]
    lines.insert(1, "|" + "---|" * len(heads))
    return "\n".join([f"<!-- table: {found[1]} -->", *lines, "<!-- end -->"])


def with_tables(page):
    return re.sub(r"<!-- table: (\w+) -->.*?<!-- end -->", _table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in map(Path, PAGES):
        path.write_text(with_tables(path.read_text("utf-8")), "utf-8")
