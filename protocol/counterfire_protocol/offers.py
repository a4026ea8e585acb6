"""Pausing a match, or drawing it, by agreement."""

from typing import Literal

from typing_extensions import TypedDict

from counterfire_protocol.bounds import Inbound, Number

Motion = Literal["pause", "draw"]


class Offer(Inbound):
    """A player's command: `agree` to a motion, which offers it if nobody has. Reply: `ack`.

    It is carried once every player still in the battle agrees. Not to `agree` withdraws or declines
    the offer, for everyone; with `pause`, it also ends a recess that the players called.
    """

    type: Literal["offer"]
    id: Number
    motion: Motion
    agree: bool


class Offered(TypedDict):
    """An offer that stands. The first of the `seats` made it, and the others have agreed."""

    motion: Motion
    seats: list[int]
