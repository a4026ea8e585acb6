import pytest

import counterfire
from counterfire import Account, RequestError


async def test_a_guest_adds_a_password_and_returns_to_the_seat_from_elsewhere(host):
    ann = await Account.guest(host.url, "Ann")
    west, _ = await counterfire.create(host.url, "duel", session=ann.session)
    await (await counterfire.join(west, ann.name, session=ann.session)).close()
    await ann.add_password("first password")
    assert ann.member
    assert ann.session not in repr(ann)

    again = await Account.log_in(host.url, "ann", "first password")
    await again.change_password("first password", "second password")
    with pytest.raises(RequestError, match="session has ended"):
        await ann.refresh()
    assert await Account.restore(host.url, again.session) == again
    async with await counterfire.resume(host.url, west.match, again.session) as game:
        windows = game.windows()
        await anext(windows)
        await again.log_out()
        with pytest.raises(RequestError, match="session has ended"):
            await anext(windows)
