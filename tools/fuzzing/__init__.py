"""Games between bots in which everything that the server says is checked."""


class Broken(Exception):
    """An invariant does not hold."""


def require(holds: object, fault: str, *evidence: object) -> None:
    if not holds:
        raise Broken("\n".join([fault, *map(repr, evidence)]))
