"""A socket that watches a match: whether it may, and the little that it can ask."""

import hmac
from typing import Final

from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.gallery import Watch
from counterfire_protocol.messages import Request
from counterfire_server.bucket import Bucket
from counterfire_server.gateway.allowance import BURST_S
from counterfire_server.gateway.archive import BYTES_A_POINT, look_up
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.matches.gallery import Gallery
from counterfire_server.matches.match import Match
from counterfire_server.matches.node import Node
from counterfire_server.matches.overview import watchers_overview
from counterfire_server.matches.seats import Link, fingerprint

_SEATS_OF_WORK: Final = 10  # what all of a match's watchers may ask for between them


class Watcher:
    def __init__(self, node: Node, match: Match, gallery: Gallery, link: Link) -> None:
        self._node = node
        self._match = match
        self._gallery = gallery
        self._link = link
        watchers, rate = gallery.watchers, node.settings.work_per_second * _SEATS_OF_WORK
        self._work = watchers.work = watchers.work or Bucket(rate, rate * BURST_S)
        watchers.links.add(link)

    async def answer(self, request: Request) -> tuple[bytes, int]:
        """The reply, and the points that it costs."""
        match = self._match
        if not self._work.take(1):
            raise RequestError("too_fast", "Many are watching. Wait a second and ask again.")
        if request["type"] == "briefing":
            briefing = Raw(match.content.briefing)
            reply = pack({"type": "briefing", "id": request["id"], "briefing": briefing})
            points = len(reply) // BYTES_A_POINT
        elif request["type"] == "review" or request["type"] == "replay":
            reply, points = await look_up(self._node.store, match, request, self._gallery.shown)
        else:
            text = "A watcher can ask only for the briefing, the review and the replay."
            raise RequestError("forbidden", text)
        self._work.level -= points
        return reply, points

    def leave(self) -> None:
        self._gallery.watchers.links.discard(self._link)
        self._node.tidy(self._match)


async def find_watchable(lobby: Lobby, match_id: str, request: Watch, link: Link) -> Match:
    """The roster alone decides, so that a stranger can neither wake a match nor learn its state."""
    await lobby.identify(request.get("session"), link)
    lobby.sentry.count(link, match_id)
    terms, _ = await lobby.node.roster(match_id)
    offered = fingerprint(request.get("key", ""))
    if not (terms.broadcast or hmac.compare_digest(offered, fingerprint(terms.share_key))):
        raise _not_shown()
    return await lobby.node.loaded(match_id)


def admit_watcher(node: Node, match: Match, link: Link, request: Watch) -> Watcher:
    if not (match.terms.broadcast or match.over):
        raise _not_shown()
    gallery = match.gallery = match.gallery or Gallery(None, match.window, match.result)
    most = node.settings.watchers_per_match
    if len(gallery.watchers) >= most:
        raise RequestError("full", f"{most} are watching this match already. Try later.")
    link.send([watchers_overview(match, gallery, request["id"])])
    return Watcher(node, match, gallery, link)


def _not_shown() -> RequestError:
    return RequestError(
        "forbidden",
        "This match is not a broadcast. It can be watched once it is over, "
        "with the whole of the link that a player shares.",
    )
