from collections import Counter
from random import Random

import pytest

from counterfire_protocol import VERSION
from counterfire_protocol.bounds import MAX_FAULTS, MAX_MESSAGE_BYTES
from counterfire_protocol.codec import error_message, pack, read_any_request, read_request, unpack
from counterfire_protocol.errors import RequestError
from heckling.messages import Author, damaged, with_trap, with_wrong_fields
from heckling.traps import MALFORMED
from support.nonsense import mutants


def error_for(data):
    with pytest.raises(RequestError) as caught:
        read_request(data)
    return unpack(error_message(caught.value, None))


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_message_is_turned_down(name):
    assert error_for(MALFORMED[name])["code"] == "malformed"


def test_an_error_names_the_field_and_repeats_the_id():
    error = error_for(pack({"type": "ready", "id": 4, "window": "0", "ready": True}))
    assert error["id"] == 4
    assert "'window'" in error["text"]


def test_an_error_does_not_echo_a_long_message():
    for message in ({"type": "x" * 20_000}, {"type": "resign", "id": 1, "x" * 20_000: 1}):
        assert len(error_for(pack(message))["text"]) < 1000


def test_an_error_gives_no_address_in_the_servers_memory():
    assert "0x" not in error_for(b"\x81\xa4type\xc7\x00\x00")["text"]


def test_an_oversized_message_is_told_the_limit():
    assert f"{MAX_MESSAGE_BYTES:,}" in error_for(bytes(MAX_MESSAGE_BYTES + 1))["text"]


def test_another_version_is_named_as_the_fault_whatever_else_differs():
    assert error_for(pack({"type": "hello", "id": 1, "v": VERSION + 1}))["code"] == "version"


@pytest.mark.parametrize("name", ["", "a\nb", "\x1b[2J", "\u202eevil", "x" * 33])
def test_a_name_cannot_disturb_the_text_around_it(name):
    join = {"type": "join", "id": 1, "v": VERSION, "invite": "i", "nonce": "n" * 16}
    assert read_request(pack({**join, "name": "Zoë 李"}))[0]["name"] == "Zoë 李"
    assert error_for(pack({**join, "name": name}))["code"] == "malformed"


def test_a_message_with_too_many_faults_to_name_is_turned_down_whole():
    def with_faults(count):
        order = {"kind": "hold", "unit": 3, **dict.fromkeys(map(str, range(count)))}
        return pack({"type": "preview", "id": 7, "orders": [order]})

    assert list(read_request(with_faults(MAX_FAULTS))[1]) == [0]
    error = error_for(with_faults(MAX_FAULTS + 1))
    assert (error["code"], error["id"]) == ("malformed", 7)
    assert f"{MAX_FAULTS + 1:,} faults" in error["text"]


def test_a_malformed_order_does_not_spoil_the_others():
    hold = {"kind": "hold", "unit": 3}
    orders = [{"kind": "hold"}, hold, 5, hold]
    request, faults = read_request(pack({"type": "preview", "id": 1, "orders": orders}))
    assert list(faults) == [0, 2]
    assert "'unit'" in faults[0]
    assert request["orders"][1::2] == [hold, hold]


def test_a_mutated_message_is_read_or_turned_down_and_never_raises_anything_else():
    outcomes = Counter()
    for data in mutants(5000):
        try:
            outcomes["faults" if read_request(data)[1] else "read"] += 1
        except RequestError as error:
            outcomes[unpack(error_message(error, None))["code"]] += 1
    assert set(outcomes) == {"read", "faults", "malformed", "version"}


def test_a_frequent_request_is_read_exactly_as_pydantic_reads_it():
    def outcome(read, data):
        try:
            request, faults = read(data)
        except RequestError as error:
            return "refused", error_message(error, None)
        return "faults" if faults else "read", pack([request, list(faults.items())])

    dice, outcomes = Random(1), Counter()
    author = Author(dice)
    spoilers = with_trap, with_wrong_fields, lambda dice, good: damaged(dice, pack(good))
    for _ in range(3000):
        kind = dice.choice(["orders", "orders", "preview", "ready", "ping"])
        good = author.request(kind, 1, extremes=0.1)
        for data in pack(good), dice.choice(spoilers)(dice, good):
            expected = outcome(read_any_request, data)
            assert outcome(read_request, data) == expected, data
            outcomes[expected[0]] += 1
    assert min(outcomes[name] for name in ("read", "faults", "refused")) > 50
