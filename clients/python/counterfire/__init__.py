"""The Counterfire SDK: join a match, keep its view current, give orders, write a bot."""

from counterfire import geometry, orders
from counterfire.account import Account
from counterfire.bot import Bot, play
from counterfire.designs import buy, read_design
from counterfire.finding import about, join_open, ladder, matches, quick_match, rung
from counterfire.gallery import Gallery, watch
from counterfire.game import Game
from counterfire.lobby import appraise, create, join, resume, scenarios, workshop
from counterfire.referee import Referee, join_as_referee, resume_as_referee
from counterfire.replay import Replay, ReplayError, read_replay
from counterfire.review import Review
from counterfire.view import View
from counterfire_protocol import DEGREE, METRE
from counterfire_protocol.designs import Design
from counterfire_protocol.errors import RequestError
from counterfire_protocol.links import Invitation, Showing
from counterfire_protocol.lobby import Card
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

__all__ = [
    "DEGREE",
    "METRE",
    "Account",
    "Bot",
    "Card",
    "Contact",
    "Design",
    "Gallery",
    "Game",
    "Invitation",
    "Order",
    "Referee",
    "Replay",
    "ReplayError",
    "RequestError",
    "Review",
    "Showing",
    "Unit",
    "View",
    "about",
    "appraise",
    "buy",
    "create",
    "geometry",
    "join",
    "join_as_referee",
    "join_open",
    "ladder",
    "matches",
    "orders",
    "play",
    "quick_match",
    "read_design",
    "read_replay",
    "resume",
    "resume_as_referee",
    "rung",
    "scenarios",
    "watch",
    "workshop",
]
