"""A match that was stored in today's format still opens.

If a change to what is stored fails this, raise `FORMAT` and make the file again, by running this
module with tests/ and tools/ on the path.
"""

import random
from dataclasses import astuple
from pathlib import Path

from pydantic import TypeAdapter

from counterfire_engine.knowledge.frames import snapshot
from counterfire_protocol import records
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.replies import PastWindow
from counterfire_server.matches.loading import load_match
from counterfire_server.matches.offline import Table
from counterfire_server.matches.review import read_part, span_of
from counterfire_server.matches.terms import Content
from counterfire_server.store import formats
from counterfire_server.store.interface import Stored
from fuzzing.twin import store_of
from support.battles import patch, pinned, random_orders, secret_of
from support.twins import Client

FILE = Path(__file__).with_name("stored_match.msgpack")


def test_a_stored_match_opens_whole_and_goes_on():
    content, fields, snapshots = unpack(FILE.read_bytes())
    stored = Stored(*fields)

    match = load_match("0" * 16, "", stored, Content.from_stored(content), lambda: 0)

    assert pack([snapshot(side) for side in match.sides]) == pack(snapshots)
    assert len(match.journal.recent_windows()) == 16
    part = {"type": "review", "windows": read_part(stored.last_chunk, span_of(3, 16))}
    reviewed = read_reply(pack(part))["windows"]
    assert any(past["facts"] for past in TypeAdapter(list[PastWindow]).validate_python(reviewed))
    match.resolve()
    assert match.sides[0].turn == snapshots[0]["turn"] + 1


def test_a_store_is_marked_with_the_format_of_its_records():
    assert formats.FORMAT == records.FORMAT


def store_a_match():
    """Some way past its first chunk, with orders given in the open window."""
    kinds = ("howitzer", "howitzer", "gun-car", "scout-car", "spotter", "radar")
    forces = [
        {"type": kind, "callsign": kind, "zone": "All", "replaced_after": 3} for kind in kinds
    ]
    town = patch("buildings", (2000, 2000), radius=2000) | {"density": 6}
    chart = {"width": 40, "height": 40, "cell": 100, "relief": 50, "strips": [town]}
    wide = {"weapons": {"howitzer": {"blast": 90}}}
    table = Table(Content(pinned(forces, forces, chart=chart, catalogue=wide)), secret_of(0))
    stored = store_of(table)
    clients = [Client(table, seat) for seat in (0, 1)]
    rng = random.Random(0)
    for window in range(25):
        for client in clients:
            client.order(random_orders(client, rng), ready=window < 24)
    snapshots = [snapshot(side) for side in table.match.sides]
    return pack([table.match.content.stored, astuple(stored), snapshots])


if __name__ == "__main__":
    FILE.write_bytes(store_a_match())
