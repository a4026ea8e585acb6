"""Carries a socket to the node that owns its match."""
