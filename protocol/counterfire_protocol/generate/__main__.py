"""Run from the top of the repository to rewrite the generated files."""

import json
from pathlib import Path

from counterfire_protocol.generate import reference, schema, typescript


def generated_files() -> dict[str, str]:
    built = schema.build()
    return {
        "docs/protocol.schema.json": json.dumps(built, indent=1) + "\n",
        "docs/messages.md": reference.render(built),
        "clients/web/src/protocol.gen.ts": typescript.render(built),
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        Path(path).write_text(text, encoding="utf-8")
