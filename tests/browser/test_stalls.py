"""The page, when its node falls silent."""

import asyncio
import threading

import pytest
from playwright.sync_api import expect

from browser.player import CROSSROADS
from support.balancers import HANG, Balancer


@pytest.fixture
def balancer(server):
    """On a loop of its own, since Playwright has this thread's."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    running = asyncio.run_coroutine_threadsafe(Balancer(server.url).__aenter__(), loop).result()
    yield running
    asyncio.run_coroutine_threadsafe(running.__aexit__(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def test_an_order_given_to_a_silent_node_is_taken_by_the_next(balancer, visit):
    player = visit(balancer.url)
    player.enter("Ada", "Invite a friend")
    player.link("Send this link")
    player.page.wait_for_load_state("networkidle")
    balancer.freeze()
    balancer.fates = [HANG] * 2

    player.order("Scout 1", "Move", CROSSROADS)

    expect(player.unit("Scout 1")).to_contain_text("Move to")
    assert balancer.fates == []
