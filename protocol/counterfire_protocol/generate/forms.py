"""The shorthand's tables, for the reference and for the page's reader."""

import json
from typing import Any

from counterfire_protocol import shorthand
from counterfire_protocol.rows import EVENT_ROWS
from counterfire_protocol.shorthand import (
    CONTACT_PARTS,
    EVENTS,
    SCAR,
    UNIT_PARTS,
    WORDS,
    Form,
    ShortFrame,
    ShortWindow,
)

_KINDS = {row: kind for kind, row in EVENT_ROWS.items()}
_NUMBERS = "SQUARE_BITS", "CORNER_UNIT", "STEP_BITS", "CHANGE_GAP_BITS"


def reference() -> list[str]:
    events = {f"{code}, `{_KINDS[row]}`": form for code, (row, form) in EVENTS.items()}
    return [
        "## Shorthand",
        "[The protocol](protocol.md#shorthand) says how to read these. A value's coding, if it "
        "has one, is in brackets.",
        f"A window is an array of {_listed(ShortWindow._fields)}.",
        f"A frame is an array of {_listed(ShortFrame._fields)}.",
        f"A scar is {_spelt(SCAR)}.",
        _table("Event", events),
        _table("Part of a unit", UNIT_PARTS),
        _table("Part of a contact", CONTACT_PARTS),
        "Words: " + ", ".join(f"{index} `{word}`" for index, word in enumerate(WORDS)) + ".",
    ]


def typescript() -> list[str]:
    tables = {
        "WORDS: string[]": WORDS,
        "SCAR: ShortForm": SCAR,
        "EVENTS: Record<number, [kind: string, form: ShortForm]>": {
            code: (_KINDS[row], form) for code, (row, form) in EVENTS.items()
        },
        "UNIT_PARTS: [bit: number, form: ShortForm][]": [*UNIT_PARTS.items()],
        "CONTACT_PARTS: [bit: number, form: ShortForm][]": [*CONTACT_PARTS.items()],
    }
    constants = {name: getattr(shorthand, name) for name in _NUMBERS} | tables
    return [
        "export type ShortForm = [name: string, coding: string][];",
        "\n".join(f"export const {name} = {json.dumps(each)};" for name, each in constants.items()),
    ]


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _spelt(form: Form) -> str:
    return ", ".join(
        ("`x` and `y`" if coding == "place" else f"`{name}`") + (coding and f" ({coding})")
        for name, coding in form
    )


def _table(heading: str, forms: dict[Any, Form]) -> str:
    rows = [f"| {key} | {_spelt(form)} |" for key, form in forms.items()]
    return "\n".join([f"| {heading} | Values |", "|---|---|", *rows])
