"""The log: one JSON object a line, or plain text for a terminal.

Code logs through `logging`, and names the event and its fields with `extra=event(...)`.
"""

import asyncio
import json
import logging
import sys
from collections import Counter
from datetime import UTC, datetime
from types import TracebackType
from typing import Any, Final

from counterfire_server.bucket import Bucket
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.terminal import inert

log = logging.getLogger(__name__)

# For each statement that logs, so that no client can fill a disk or bury another event.
LINES_AT_ONCE: Final = 20
_LINES_A_SECOND: Final = 0.1
_MESSAGE_CHARACTERS: Final = 1000
_TRACEBACK_CHARACTERS: Final = 8000
_SUMMARY_S: Final = 60

# What the bots' process needs to log alike.
MANNER: Final = {"form": "text", "level": "info", "node": ""}


def event(name: str, **fields: object) -> dict[str, object]:
    return {"event": name, "fields": fields}


def name_node(node: str) -> None:
    MANNER["node"] = node


def start_logging(form: str, level: str) -> None:
    """Also for warnings and uncaught exceptions, which would otherwise break the format.

    There is no `debug`: libraries would write out the messages that they carry, tokens and all.
    """
    MANNER.update(form=form, level=level)
    as_text = sys.stderr.isatty() if form == "auto" else form == "text"
    handler = logging.StreamHandler()
    handler.setFormatter(TextLines() if as_text else JsonLines())
    handler.addFilter(Throttle())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    sys.excepthook = _crashed


def _crashed(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    log.critical("The process failed.", exc_info=error, extra=event("crashed"))


async def summarise_refusals() -> None:
    told = TALLY.refusals.copy()
    while True:
        await asyncio.sleep(_SUMMARY_S)
        if fresh := TALLY.refusals - told:
            told += fresh
            log.info("Turned down in the last minute.", extra=event("refusals", codes=dict(fresh)))


class Throttle(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._allowances: dict[tuple[str, str], Bucket] = {}
        self._dropped: Counter[tuple[str, str]] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        # Compiled code has no frames of its own, so its lines differ only by logger and event.
        source = record.name, getattr(record, "event", f"{record.pathname}:{record.lineno}")
        if not self._allowances.setdefault(source, Bucket(_LINES_A_SECOND, LINES_AT_ONCE)).take(1):
            self._dropped[source] += 1
            return False
        record.dropped = self._dropped.pop(source, 0)
        return True


class JsonLines(logging.Formatter):
    def entry(self, record: logging.LogRecord) -> dict[str, Any]:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {
            "time": moment.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "node": MANNER["node"] or None,
            "event": getattr(record, "event", record.name),
            "message": record.getMessage()[:_MESSAGE_CHARACTERS],
            **getattr(record, "fields", {}),
        }
        if dropped := getattr(record, "dropped", 0):
            entry["dropped"] = dropped
        if record.exc_info:
            whole = self.formatException(record.exc_info)
            half = _TRACEBACK_CHARACTERS // 2
            cut = len(whole) > _TRACEBACK_CHARACTERS
            entry["traceback"] = f"{whole[:half]}\n...\n{whole[-half:]}" if cut else whole
        return entry

    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.entry(record), default=str)


class TextLines(JsonLines):
    def format(self, record: logging.LogRecord) -> str:
        entry = self.entry(record)
        trace = entry.pop("traceback", "").splitlines()
        words = [entry.pop(key) or "-" for key in ("time", "level", "node", "event", "message")]
        words += [f"{name}={value}" for name, value in entry.items()]
        # Only an entry's first line starts at the margin, so no text can pass for another entry.
        return "\n    ".join(map(inert, [" ".join(words), *trace]))
