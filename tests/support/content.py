"""The worked example in docs/content.md, as a folder."""

import re
from pathlib import Path

DOC = (Path(__file__).parents[2] / "docs/content.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", DOC, re.DOTALL))
SCENARIO, MAP, CATALOGUE = "scenarios/ford.toml", "maps/brook.toml", "catalogue/light-guns.toml"

THREE_SIDES = """
title = "Three"
text = "Two guns and a witness."
map = "downs"
window_turns = 1
turn_limit = 40
""" + "".join(
    f"""
[[sides]]
name = "Side {n}"
zones.Home = {{ south_west = [1000, 1000], north_east = [9000, 9000] }}
forces = [{{ type = "howitzer", callsign = "Gun", zone = "Home", reactions = [] }}]
"""
    for n in range(3)
)


def example(root, file=None, old="", new=""):
    """Writes it, with one change to one file."""
    for name in (SCENARIO, MAP, CATALOGUE):
        text = EXAMPLES[f"mine/{name}"]
        if name == file:
            assert old in text
            text = text.replace(old, new, 1)
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root
