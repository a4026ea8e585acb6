"""Every setting is a flag, a variable and a row of the manual."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from counterfire_server.cli.flags import flag_of, read_flags, read_settings
from counterfire_server.cli.output import CommandError
from counterfire_server.settings import Settings

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"


def settings_of(command):
    return read_settings(**read_flags(command.split()))


def test_a_flag_wins_over_the_environment_which_wins_over_the_default(monkeypatch):
    for name, value in {"LEASE_MS": "500", "PING_S": "1.5", "CLOSED": "true"}.items():
        monkeypatch.setenv(f"COUNTERFIRE_{name}", value)
    monkeypatch.setenv("COUNTERFIRE_SESSION", "for the bot command")
    assert settings_of("").closed
    given = settings_of("--lease-ms 700 --no-closed --limit-own-machine --max-matches=3")
    assert (given.lease_ms, given.ping_s, given.max_matches, given.commit_ms) == (700, 1.5, 3, 10)
    assert given.limit_own_machine and not given.closed


@pytest.mark.parametrize(
    ("command", "variables", "words"),
    [
        ("--lease-ms 10", {}, "--lease-ms: Input should be greater than or equal to 300."),
        ("--ping-s inf", {}, "--ping-s: Input should be a finite number."),
        ("--port", {}, "--port: expected one argument"),
        ("--lease 500", {}, "no setting '--lease'. Did you mean --lease-ms?"),
        ("--rediss=redis://:hunter2@here", {}, "Did you mean --redis?"),
        ("redis://:hunter2@here", {}, "only options"),
        ("", {"PORT": "hunter2"}, "COUNTERFIRE_PORT: Input should be a valid integer"),
        ("", {"REDIS_URL": "hunter2"}, "'COUNTERFIRE_REDIS_URL'. Did you mean COUNTERFIRE_REDIS"),
        ("", {"XYZZY": "1"}, "--help"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(monkeypatch, command, variables, words):
    for name, value in variables.items():
        monkeypatch.setenv(f"COUNTERFIRE_{name}", value)
    with pytest.raises(CommandError, match=re.escape(words)) as refusal:
        settings_of(command)
    assert "hunter2" not in str(refusal.value)


def test_the_help_explains_every_setting(capsys):
    with pytest.raises(SystemExit):
        read_flags(["--help"])
    shown = "".join(capsys.readouterr().out.split())
    for name, field in Settings.model_fields.items():
        assert field.description, f"{name} needs a docstring"
        assert flag_of(name) in shown
        assert "".join(field.description.split()) in shown


def test_the_manual_lists_every_setting_with_its_default():
    section = MANUAL.read_text().partition("\n## Settings\n")[2].partition("\n## ")[0]
    rows = {}
    for names, defaults in re.findall(r"^\| (`[^|]+)\|([^|]*)\|", section, re.MULTILINE):
        names = re.findall(r"\w+", names)
        rows.update(zip(names, defaults.split(",", len(names) - 1), strict=True))
    assert set(rows) == {name.upper() for name in Settings.model_fields}
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, int | float | str):
            assert rows[name.upper()].strip("` ") == str(field.default).lower(), name


def test_other_commands_do_not_wait_for_the_settings():
    code = "import sys, counterfire_server.cli.app; sys.exit('pydantic_settings' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)
