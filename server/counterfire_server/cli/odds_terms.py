"""What the `odds` commands share: the rules, names that must be in them, and units."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from counterfire_engine.command.refusal import metres
from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import builtin_rules
from counterfire_engine.world.traits import Weapon
from counterfire_protocol import METRE
from counterfire_server.cli.output import CommandError
from counterfire_server.content.faults import suggest
from counterfire_server.content.folder import Folder

Name = TypeVar("Name", bound=str)


def rules_of(content: Path | None) -> Catalogue:
    return builtin_rules() if content is None else Folder.named(content).rules.spec


def one_of(what: str, name: str, known: Iterable[Name]) -> Name:
    choices = list(known)
    for choice in choices:
        if choice == name.lower():
            return choice
    raise CommandError(f"There is no {what} {name!r}. {suggest(name.lower(), choices)}")


def require_range(weapon: Weapon, length: int, farthest: int) -> None:
    if not weapon.min_range <= length <= farthest:
        raise CommandError(
            f"{metres(length)} is out of range: the {weapon.spec.title.lower()} reaches from "
            f"{metres(weapon.min_range)} to {metres(farthest)}."
        )


def in_metres(length: int) -> float:
    return length / METRE if length % METRE else length // METRE


def percent(chance: Fraction) -> float:
    return float(round(100 * chance, 2))
