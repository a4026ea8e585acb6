import json
import re
from pathlib import Path

import pytest

from counterfire_engine.knowledge.wire import Places, Wire
from counterfire_protocol.codec import unpack
from counterfire_protocol.longhand import read_frame
from counterfire_protocol.shorthand import EVENTS, IMPACT, RECALLED, WORDS

MANUAL = Path(__file__).parents[2] / "docs" / "protocol.md"


def test_the_manuals_example_reads_as_it_says():
    example = re.search(r"For example, `(\[7, .*?)`", MANUAL.read_text(encoding="utf-8"))

    assert read_frame(json.loads(example[1])) == {
        "turn": 7,
        "events": [("impact", 100, 200, None)],
        "scars": [("crater", 100, 200, 37)],
        "units": [{"id": 3, "power": 950}],
    }


def test_each_short_event_has_its_rows_fields_and_each_word_takes_one_byte():
    for row, form in EVENTS.values():
        assert ["kind", *(value.name for value in form)] == [f for f in row._fields if f != "y"]
    assert len(set(WORDS)) == len(WORDS) <= 128


@pytest.mark.parametrize(
    "edge", [-(2**31) + 1, -(2**15), -32, 0, 127, 255, 2**16, 2**31, 2**32 - 2]
)
def test_numbers_are_written_as_msgpack(edge):
    for number in edge - 1, edge, edge + 1:
        assert unpack(Wire().number(number).take()) == number


def test_places_come_back_from_inside_and_outside_the_square_and_when_repeated():
    places = Places(100_000, 50_000)
    x, y = places.east * 1000, places.north * 1000
    edges = [(x + dx, y + dy) for dx in (-1, 0, 65_535, 65_536) for dy in (-1, 0, 65_535, 65_536)]
    run = [(x + n, y) for n in range(1, RECALLED + 2)]
    told = [*edges, *edges, (-5, -7), *run, run[1], run[0]]
    out = Wire().array(3 * len(told))
    for place in told:
        places.write(out.number(IMPACT), *place).nil()
    events = unpack(out.take())

    frame = read_frame([1, places.east, places.north, events, [], [], [], [], [], None])

    assert [(event.x, event.y) for event in frame["events"]] == told
    assert events[-5] == -RECALLED
