"""Lets other threads run during the long work of opening a map."""


def breathe() -> None:
    """Compiled code never gives up the interpreter's lock. Calling this, which is not, does."""
