"""The unit of a commit. It is a plain class, which is far quicker to make when compiled."""


class Write:
    """Everything that one commit changes in one match. It is stored whole or not at all.

    It is taken only if `lease` is the match's and `after` writes came before it. The first write
    creates the match. `chunks` take the place of the log so far; `records` then extend the log.
    `due` is when the match next needs a node, in milliseconds since 1970, or None once it is over.
    `card` goes in the outbox, in place of any that the match has there.
    """

    def __init__(
        self,
        match: str,
        lease: str,
        after: int,
        due: int | None,
        records: list[bytes] | None = None,
        chunks: list[bytes] | None = None,
        state: bytes | None = None,
        roster: bytes | None = None,
        card: bytes | None = None,
    ) -> None:
        self.match = match
        self.lease = lease
        self.after = after
        self.due = due
        self.same_due = False  # as in the write before, so a store may leave it
        self.records = [] if records is None else records
        self.chunks = [] if chunks is None else chunks
        self.state = state
        self.roster = roster
        self.card = card

    def __repr__(self) -> str:
        parts = self.match, self.lease, self.after, self.due, self.records, self.chunks
        return f"Write({parts!r}, state={self.state!r}, roster={self.roster!r}, card={self.card!r})"
