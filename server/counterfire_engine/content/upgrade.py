"""Brings a catalogue that was pinned in storage format 1 up to date."""

from typing import Any

_MOVED = ("screen_percent", "table_roll", "per_coat", "has_effect", "wrecks")
_ADDED = (
    "gunnery",
    "missiles",
    "gear",
    "damage_table",
    "screens",
    "firearms",
    "perception",
    "surprise",
    "ordnance",
    "starships",
)


def upgraded(pinned: dict[str, Any], builtin: dict[str, Any]) -> dict[str, Any]:
    """It gains today's other rules, but no new units or weapons."""
    if "driving" in pinned:
        return pinned
    for unit in pinned["units"].values():
        if unit.get("protection", {}).pop("screen", False):
            unit["protection"]["screens"] = ["inertia"]
    audible = pinned["sound"]["audible"]
    unheard = {key: far for key, far in builtin["sound"]["audible"].items() if key not in audible}
    return pinned | {
        **{key: builtin[key] for key in _ADDED},
        "driving": builtin["driving"] | {"crew": None},
        "sound": pinned["sound"] | {"audible": audible | unheard},
        "scars": builtin["scars"] | pinned["scars"],
        "damage": {key: value for key, value in pinned["damage"].items() if key not in _MOVED},
    }
