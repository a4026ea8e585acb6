"""What both commands do around their measurements: options, the machine, and the report."""

import argparse
import json
import os
import platform
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

import psutil

from measuring.report import Finding, table
from measuring.runs import Command, RunError, printed_by

_MOST_ROUNDS = 99


class Parser(argparse.ArgumentParser):
    def __init__(self, description: str, names: list[str], usual: list[str]) -> None:
        super().__init__(description=description)
        self._names = names
        words = f"of {', '.join(names)} (default: {' '.join(usual)})"
        self.add_argument("names", nargs="*", default=usual, metavar="NAME", help=words)
        self.add_argument("--rounds", type=int, default=3, help="runs of each (default: 3)")
        self.add_argument("--json", type=Path, metavar="FILE", help="also write every figure here")

    def read(self) -> argparse.Namespace:
        options = self.parse_args()
        # Before Python 3.12, `choices` refuses a default that is a list.
        for name in options.names:
            if name not in self._names:
                self.error(f"{name!r} is not one of {', '.join(self._names)}.")
        if not 1 <= options.rounds <= _MOST_ROUNDS:
            self.error(f"--rounds must be from 1 to {_MOST_ROUNDS}.")
        return options

    def error(self, message: str) -> NoReturn:
        refuse(message)


def machine(counterfire: Command) -> dict[str, str]:
    memory = psutil.virtual_memory().total / 2**30
    redis = re.search(r"v=(\S+)", printed_by(["redis-server", "--version"]))
    return {
        "Processor": f"{len(os.sched_getaffinity(0))} cores of {_processor()}",
        "Memory": f"{memory:.0f} GB",
        "System": f"{platform.system()} {platform.release()}",
        "Busy before the runs": f"{psutil.cpu_percent(interval=0.5):.0f}%",
        "Counterfire": printed_by([*counterfire, "--version"]),
        "Python": f"{platform.python_implementation()} {platform.python_version()}",
        "Redis": redis[1] if redis else "unknown",
    }


def _processor() -> str:
    """On Arm only lscpu knows the name."""
    try:
        listed = subprocess.run(["lscpu"], capture_output=True, text=True, check=False).stdout
    except OSError:
        listed = ""
    name = re.search(r"Model name:\s*(.+)", listed)
    return name[1] if name else platform.machine()


def publish(
    setting: Callable[[], dict[str, str]], findings: Iterable[Finding], file: Path | None
) -> NoReturn:
    """Each finding is printed and saved as it comes, so a later failure loses none."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    began = time.monotonic()
    found: list[Finding] = []

    def save() -> None:
        if file is not None:
            seconds = round(time.monotonic() - began)
            plain = [finding.plain() for finding in found]
            whole = {"machine": facts, "seconds": seconds, "findings": plain}
            file.write_text(json.dumps(whole, indent=1) + "\n")

    try:
        facts = setting()
        save()
        print(table(["Measured on", ""], facts.items()), flush=True)
        for finding in findings:
            if "compiled" not in facts["Counterfire"]:
                finding.flags.append("The engine is interpreted. Measure an installed wheel.")
            found.append(finding)
            print(f"\n{finding.markdown()}", flush=True)
            save()
    except (RunError, OSError) as error:
        refuse(str(error))
    targets = [target for finding in found for target in finding.targets]
    flags = sum(len(finding.flags) for finding in found)
    print(
        f"\nFigures are medians, with the least and the most. Targets met: "
        f"{sum(target.met for target in targets)} of {len(targets)}. Flags: {flags}. "
        f"It took {time.monotonic() - began:.0f} s."
    )
    sys.exit(0 if all(finding.sound for finding in found) else 1)


def refuse(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(2)
