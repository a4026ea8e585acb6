"""The Counterfire SDK: join a match, keep its view current, give orders, write a bot."""

from counterfire import geometry, orders
from counterfire.account import Account
from counterfire.bot import Bot, play
from counterfire.designs import buy, read_design
from counterfire.game import Game
from counterfire.lobby import appraise, create, join, resume, scenarios, workshop
from counterfire.replay import Replay, ReplayError, read_replay
from counterfire.review import Review
from counterfire.view import View
from counterfire_protocol import DEGREE, METRE
from counterfire_protocol.designs import Design
from counterfire_protocol.errors import RequestError
from counterfire_protocol.links import Invitation
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

__all__ = [
    "DEGREE",
    "METRE",
    "Account",
    "Bot",
    "Contact",
    "Design",
    "Game",
    "Invitation",
    "Order",
    "Replay",
    "ReplayError",
    "RequestError",
    "Review",
    "Unit",
    "View",
    "appraise",
    "buy",
    "create",
    "geometry",
    "join",
    "orders",
    "play",
    "read_design",
    "read_replay",
    "resume",
    "scenarios",
    "workshop",
]
