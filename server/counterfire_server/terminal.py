"""Text that is safe to show on a terminal."""


def inert(line: str) -> str:
    """Players choose some of it, so what could drive a terminal or turn a line round is shown."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
