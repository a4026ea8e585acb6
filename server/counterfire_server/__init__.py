"""The Counterfire server."""
