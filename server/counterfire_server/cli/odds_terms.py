"""What the `odds` commands share: the rules, and names that must be in them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import builtin_rules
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
