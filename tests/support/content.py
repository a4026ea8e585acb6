"""The worked example in docs/content.md, as a folder."""

import re
from pathlib import Path

DOC = (Path(__file__).parents[2] / "docs/content.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", DOC, re.DOTALL))
SCENARIO, MAP, CATALOGUE = "scenarios/ford.toml", "maps/brook.toml", "catalogue/light-guns.toml"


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
