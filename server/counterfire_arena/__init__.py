"""Matches with no network: the server's own match, and SDK clients, in one process."""

from counterfire_arena.fixture import Fixture
from counterfire_arena.stepping import Arena, SharedArena, Step

__all__ = ["Arena", "Fixture", "SharedArena", "Step"]
