"""Matches with no network: the server's own match, and SDK clients, in one process."""

from counterfire_arena.fixture import Fixture
from counterfire_arena.series import play_series

__all__ = ["Fixture", "play_series"]
