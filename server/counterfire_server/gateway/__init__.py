"""Sockets, the page, and the limits on clients."""
