from counterfire_server.matches.acks import ACKS_KEPT, Acks


def test_exactly_the_latest_acks_are_kept_whatever_their_sizes():
    acks, given = Acks(), []
    for number in range(100):
        given.append((2**31 - 100 + number, bytes([number]) * (number % 7 * 60)))
        acks.add(*given[-1])
        assert acks.by_id() == dict(given[-ACKS_KEPT:])
