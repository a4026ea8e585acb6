"""Holds what a client was told against the match's stored history."""

import io
from dataclasses import dataclass, field
from typing import NamedTuple

from counterfire import Order, View
from counterfire.channel import Message
from counterfire_loadtest.effects import without_effect
from counterfire_protocol.codec import pack
from counterfire_protocol.longhand import read_frames
from counterfire_protocol.records import CommandRecord, inflate, read_records
from counterfire_protocol.replays import open_replay


class Given(NamedTuple):
    """A command's window, and a digest and a count of its orders that stood."""

    window: int
    digest: int
    orders: int

    @classmethod
    def of(cls, window: int, orders: list[Order]) -> "Given":
        return cls(window, hash(pack([sorted(order.items()) for order in orders])), len(orders))


@dataclass
class Testimony:
    """All that one seat was told after `first_window`, as digests, in the order that it came."""

    seat: int
    side: int
    first_window: int
    turns: list[tuple[int, int]] = field(default_factory=list)
    marks: list[tuple[int, int]] = field(default_factory=list)  # each covers all windows up to it
    acknowledged: dict[int, Given] = field(default_factory=dict)

    def shown(self, frames: list[Message], window: int, mark: int) -> None:
        self.turns += map(_digested, frames)
        self.marks.append((window, mark))


class Past(NamedTuple):
    """A stored window: its commands, and then each side's frames and mark."""

    commands: list[CommandRecord]
    frames: list[list[Message]]
    marks: list[int]


@dataclass
class Findings:
    errors: list[str] = field(default_factory=list)
    lost_orders: int = 0
    orders: int = 0
    turns: int = 0


def read_history(replay: bytes) -> list[Past]:
    history: list[Past] = []
    commands: list[CommandRecord] = []
    _, chunks = open_replay(io.BytesIO(replay))
    for record in read_records(map(inflate, chunks)):
        if isinstance(record, CommandRecord):
            commands.append(record)
        else:
            history.append(Past(commands, [*map(read_frames, record.frames)], record.marks))
            commands = []
    return history


def audit(match: str, told: Testimony, history: list[Past], findings: Findings) -> None:
    errors = [*_check_turns(told, history), *_check_commands(told, history, findings)]
    findings.errors += [f"Match {match}, seat {told.seat}: {error}." for error in errors]
    findings.turns += len(told.turns)
    findings.orders += sum(given.orders for given in told.acknowledged.values())


def _digested(frame: Message) -> tuple[int, int]:
    return frame["turn"], hash(pack(frame))


def _check_turns(told: Testimony, history: list[Past]) -> list[str]:
    errors = []
    owed = history[told.first_window :]
    stored = dict(_digested(frame) for past in owed for frame in past.frames[told.side])
    arrived = [turn for turn, _ in told.turns]
    for came, due in zip([*arrived, "the end"], [*stored, "the end"], strict=False):
        if came != due:
            errors.append(f"turns came out of order: {came} in place of {due}")
            break
    if turns := [turn for turn, digest in told.turns if stored.get(turn) != digest]:
        errors.append(f"turn {turns[0]} was shown, and then rewritten")
    marks = dict(enumerate([0, *(past.marks[told.side] for past in history)]))
    if windows := [window for window, mark in told.marks if marks.get(window) != mark]:
        errors.append(f"window {windows[0]} was opened on a history that was then rewritten")
    return errors


def _check_commands(told: Testimony, history: list[Past], findings: Findings) -> list[str]:
    errors = []
    unfound = dict(told.acknowledged)
    view = View()
    for window, past in enumerate(history):
        orders: list[Order] = []
        for record in past.commands:
            if record.seat != told.seat or record.resigned:
                continue
            if unfound.get(record.id) == Given.of(window, record.orders):
                del unfound[record.id]
                orders += record.orders
            else:  # a seat waits for every answer, so it has an ack for all that took effect
                known = record.id in told.acknowledged
                how = "twice, or not as acknowledged" if known else "but was never acknowledged"
                errors.append(f"command {record.id} is stored in window {window} {how}")
        for frame in past.frames[told.side]:
            events = view.apply(frame)
            if orders and (lost := without_effect(orders, view, frame, events)):
                findings.lost_orders += lost
                errors.append(f"{lost} of the orders stored in window {window} had no effect")
            orders = []
    for number, given in unfound.items():
        findings.lost_orders += given.orders
        errors.append(f"command {number} was acknowledged in window {given.window}, and then lost")
    return errors
