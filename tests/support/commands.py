"""The `counterfire` command."""

import json
import subprocess
import sys


def counterfire(*arguments, **options):
    command = [sys.executable, "-P", "-m", "counterfire_server", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=False, **options
    )


def report(*arguments, status=0, **options):
    done = counterfire(*arguments, "--json", **options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def refusal(*arguments, **options):
    """The one line with which the command refuses."""
    done = counterfire(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    (line,) = done.stderr.splitlines()
    assert line.startswith("counterfire: ")
    return line
