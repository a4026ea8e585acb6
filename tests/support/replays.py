"""A short replay file, and the ways to spoil one."""

import io
from functools import cache

import msgpack

from counterfire import orders
from counterfire_protocol.codec import pack
from counterfire_protocol.records import FORMAT, WINDOW, deflate, inflate
from counterfire_server.matches.offline import Table
from counterfire_server.matches.terms import Content
from support.battles import m, pinned, secret_of
from support.twins import Client

MARKUP = "<img src=x onerror=f()>"


@cache
def skirmish():
    """Two chunks long. Side 0 gives orders of each fate in windows 0 to 2, and side 1 resigns."""
    sides = [
        [{"type": "howitzer", "callsign": callsign, "zone": "All", "at": at, "reactions": []}]
        for callsign, at in [("Gun", [500, 500]), (MARKUP, [3500, 3500])]
    ]
    chart = {"width": 40, "height": 40, "cell": 100}
    table = Table(Content(pinned(*sides, chart=chart, window_turns=5)), secret_of(0))
    west, east = Client(table, 0), Client(table, 1)
    (gun,), (other,) = west.units.values(), east.units.values()
    west.order([orders.deploy(gun, (m(600), m(500)))], ready=True)
    east.order([], ready=True)
    west.order([orders.cover(gun)])
    west.ask("undo", window=1)
    west.order([orders.fire(gun, (m(2000), m(2500)), rounds=2)], ready=True)
    east.order([orders.emplace(other)], ready=True)
    west.order([orders.radar(gun, on=True), orders.move(gun, (m(900), m(500)))], ready=True)
    while table.match.window < 18:
        east.order([], ready=True)
        west.order([], ready=True)
    east.ask("resign")
    return table.replay()


def parts_of(data):
    return list(msgpack.Unpacker(io.BytesIO(data)))


def rebuilt(change):
    """`change` takes the header and the chunks, and gives the parts of the new file."""
    return lambda data: b"".join(map(pack, change(*parts_of(data))))


def without_frames(chunk):
    records = parts_of(inflate(chunk))
    for record in records:
        if record[1] == WINDOW:
            record[4] = [pack([{"turn": "soon", "units": 7}])] * 2
    return deflate(b"".join(map(pack, records)))


def misspelt(chunk):
    """Only its checksum shows that this is not what was written."""
    return deflate(inflate(chunk).replace(b"emplace", b"emplacd"))[:-4] + chunk[-4:]


# What spoils the file, and what both the SDK and the page then say of it.
SPOILT = {
    "empty": (lambda _: b"", "not a Counterfire replay"),
    "text": (lambda _: b'{"kind": "counterfire replay"}', "not a Counterfire replay"),
    "other msgpack": (lambda _: pack({"kind": "cat"}), "not a Counterfire replay"),
    "cut in the header": (lambda data: data[:1000], "only the start of one"),
    "cut in a chunk": (lambda data: data[:-10], "stops before the end"),
    "cut at a chunk": (rebuilt(lambda head, first, _: [head, first]), "stops before the end"),
    "chunk missing": (rebuilt(lambda head, _, last: [head, last]), "lacks window 0"),
    "chunk twice": (rebuilt(lambda *parts: [*parts, parts[-1]]), "after the end"),
    "newer": (rebuilt(lambda head, *rest: [head | {"format": FORMAT + 1}, *rest]), "reads only"),
    "older": (rebuilt(lambda head, *rest: [head | {"format": FORMAT - 1}, *rest]), "reads only"),
    "odd briefing": (rebuilt(lambda head, *rest: [head | {"briefing": 7}, *rest]), "damaged"),
    "odd frames": (rebuilt(lambda head, a, b: [head, without_frames(a), b]), "damaged"),
    "flipped bit": (rebuilt(lambda head, a, b: [head, misspelt(a), b]), "damaged"),
    "huge": (lambda data: data + bytes(32 * 1024 * 1024), "over 32 MiB"),
    "bomb": (rebuilt(lambda head, *_: [head, deflate(b"\x80" * 30_000_000)]), "unpacks to more"),
}
