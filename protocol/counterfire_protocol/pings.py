"""Asking whether the server is still there. A browser cannot send a websocket's own ping."""

from typing import Literal

from typing_extensions import TypedDict

from counterfire_protocol.bounds import Inbound, Number


class Ping(Inbound):
    """On any socket that has been quiet: ask for a sign of life. Reply: `pong`. Give it `id` 0."""

    type: Literal["ping"]
    id: Number


class Pong(TypedDict):
    """The server is running. It overtakes replies that wait for the store, and may come twice."""

    type: Literal["pong"]
    id: int
