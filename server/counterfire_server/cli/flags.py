"""Makes a flag of each setting, and reads the settings from flags and the environment."""

import argparse
import os
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final, Literal, NoReturn, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from counterfire_server.cli.output import CommandError
from counterfire_server.settings import ENV_PREFIX, Settings

_OF_THE_BOT_COMMAND: Final = (f"{ENV_PREFIX}SESSION", f"{ENV_PREFIX}SERVER")
_PLACEHOLDERS: Final[dict[object, str]] = {int: "N", float: "N", Path: "DIR"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message[0].upper()}{message[1:]}.")


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def variable_of(name: str) -> str:
    return f"{ENV_PREFIX}{name.upper()}"


def read_flags(arguments: Sequence[str]) -> dict[str, Any]:
    """The settings that `serve` was given as flags, still as text."""
    parser = _Parser(
        prog="counterfire serve",
        usage="%(prog)s [OPTIONS]",
        description="Serve the game and its page. Each option is also read from the environment: "
        f"--lease-ms from {variable_of('lease_ms')}, and so on. A flag wins.",
        allow_abbrev=False,
    )
    for name, field in Settings.model_fields.items():
        parser.add_argument(flag_of(name), help=_help(field), **_shape(field))
    given, unknown = parser.parse_known_args(arguments)
    if unknown and unknown[0].startswith("--"):
        _refuse(unknown[0].partition("=")[0], map(flag_of, Settings.model_fields))
    if unknown:  # it is not repeated, since it could be a password
        raise CommandError("`serve` takes only options, each with at most one value.")
    for variable in os.environ:
        known = [*map(variable_of, Settings.model_fields), *_OF_THE_BOT_COMMAND]
        if variable.upper().startswith(ENV_PREFIX) and variable.upper() not in known:
            _refuse(variable, known)
    return vars(given)


def read_settings(**flags: Any) -> Settings:
    given = {name: value for name, value in flags.items() if value is not None}
    if "data" in given:  # a flag wins, even over a Redis that the environment names
        given.setdefault("redis", None)
    try:
        return Settings(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        text = problem["msg"].removeprefix("Value error, ").rstrip(".")
        if problem["loc"]:
            name = str(problem["loc"][0])
            text = f"{flag_of(name) if name in given else variable_of(name)}: {text}"
        raise CommandError(f"{text}.") from None


def _refuse(typed: str, known: Iterable[str]) -> NoReturn:
    stems = {name.removeprefix(ENV_PREFIX): name for name in known}
    close = get_close_matches(typed.removeprefix(ENV_PREFIX), stems, 1)
    advice = f"Did you mean {stems[close[0]]}?" if close else "`serve --help` lists them."
    raise CommandError(f"There is no setting {typed!r}. {advice}")


def _help(field: FieldInfo) -> str:
    text = field.description or ""
    if field.default is not False and field.default not in (None, "", (), []):
        text += f" [default: {field.default}]"
    return text.replace("%", "%%")


def _shape(field: FieldInfo) -> dict[str, Any]:
    if field.annotation is bool:
        return {"action": argparse.BooleanOptionalAction}
    if get_origin(field.annotation) is Literal:
        return {"metavar": "|".join(get_args(field.annotation))}
    kind, *_ = get_args(field.annotation) or [field.annotation]
    if get_args(kind):  # optional, and annotated with its range
        kind = get_args(kind)[0]
    return {"metavar": _PLACEHOLDERS.get(kind, "TEXT")}
