"""A busy window's page of the log is folded until it is asked for."""

import re

from playwright.sync_api import Locator

from browser.player import Player


def whole_log(player: Player) -> Locator:
    folded = player.log.get_by_role("button", name=re.compile(r"^Show \d+ more"))
    for _ in range(folded.count()):
        folded.first.dispatch_event("click")
    return player.log
