"""The frames that the gateway reads and writes itself are held to `websockets`."""

import random
from collections import Counter

import pytest
from websockets.frames import BINARY, CLOSE, CONT, PING, PONG, TEXT, Frame
from websockets.protocol import OPEN, SERVER, Protocol

from counterfire_server.gateway.framing import HANG_UP_BYTES, FrameReader, framed

SIZES = [0, 1, 125, 126, 127, 2**16 - 1, 2**16, HANG_UP_BYTES, HANG_UP_BYTES + 1]


def stream(dice):
    """Mostly sound frames, and now and then one that is out of place or damaged."""
    frames = []
    for _ in range(dice.randrange(1, 8)):
        size = dice.choice(SIZES) if dice.random() < 0.1 else dice.randrange(200)
        shapes = dice.choices(
            [
                [(BINARY, True)],
                [(dice.choice([TEXT, PING, PONG]), True)],
                [(BINARY, False), (PING, True), (CONT, False), (CONT, True)],
                [(dice.choice([BINARY, CONT, CLOSE]), dice.random() < 0.5)],
            ],
            [12, 3, 2, 1],
        )[0]
        for opcode, fin in shapes:
            payload = dice.randbytes(min(size, 125) if opcode >= CLOSE else size)
            frame = Frame(opcode, payload, fin or opcode >= CLOSE)
            data = bytearray(frame.serialize(mask=False))
            header = len(data) - len(payload)
            data[1] |= 0x80
            data[header:header] = dice.randbytes(4)
            if dice.random() < 0.05:
                data[dice.randrange(header)] ^= 1 << dice.randrange(8)
            frames.append(data)
    return b"".join(frames) + bytes(14)  # so that the last header is whole


def as_the_library_reads(data):
    parser = Protocol(SERVER, max_size=HANG_UP_BYTES)
    parser.receive_data(data)
    messages, pieces = [], b""
    for frame in parser.events_received():
        if frame.opcode < CLOSE:
            pieces += frame.data
            if frame.fin:
                messages.append(pieces)
                pieces = b""
    return messages, b"".join(parser.data_to_send()), parser.state is not OPEN


def as_we_read(reads):
    reader, messages, answers = FrameReader(), [], b""
    for data in reads:
        reader.feed(data)
        while reader.next_frame():
            messages += [] if reader.message is None else [reader.message]
            answers += reader.answer
        if reader.closed:
            return messages, answers + reader.answer, True
    return messages, answers, False


def test_any_bytes_cut_anywhere_are_read_as_the_library_reads_them():
    endings = Counter()
    for seed in range(500):
        dice = random.Random(seed)
        data = stream(dice)
        cuts = sorted(dice.choices(range(len(data)), k=dice.choice([0, 3, 100])))
        reads = [data[a:b] for a, b in zip([0, *cuts], [*cuts, len(data)], strict=True)]
        expected = as_the_library_reads(data)
        assert as_we_read(reads) == expected, seed
        endings[b"exceeds" in expected[1], len(expected[0]) > 2] += 1
    assert len(endings) == 4


def test_a_socket_is_between_messages_only_when_no_part_of_one_has_come():
    message = Frame(BINARY, b"a", False), Frame(PING, b""), Frame(CONT, b"b")
    reader, between = FrameReader(), []
    for byte in b"".join(frame.serialize(mask=True) for frame in message):
        reader.feed(bytes([byte]))
        while reader.next_frame():
            pass
        between.append(reader.between_messages)
    assert between == [False] * 19 + [True]


@pytest.mark.parametrize("size", SIZES)
def test_messages_are_written_as_the_library_writes_them(size):
    messages = [b"x" * size, b"next"]
    assert framed(messages) == b"".join(Frame(BINARY, m).serialize(mask=False) for m in messages)
