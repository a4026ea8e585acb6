"""Drives many matches over real sockets, checks what arrives, and measures the server."""
