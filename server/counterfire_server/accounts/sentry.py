"""Who may come in, and hanging up on those whose sessions end."""

from counterfire_protocol.errors import RequestError
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.book import Book, upheld
from counterfire_server.accounts.tokens import Warrant, is_session, second_seat_warrant, warrant_of
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import Identity, Link, fingerprint


class Sentry:
    def __init__(self, book: Book, closed: bool, most_links: int) -> None:
        self._book = book
        self.closed = closed
        self._most_links = most_links
        self._matches: dict[Link, str] = {}  # of the links that count against their accounts
        self._accounts: dict[Link, str] = {}
        self._admitted: dict[str, dict[Link, Warrant]] = {}

    def require_member(self, account: Account | None) -> None:
        """Of a closed server only."""
        if self.closed and not (account and account.member):
            raise RequestError("members_only", "This server is for its members only. Log in.")

    async def identify(self, session: str | None, link: Link | None = None) -> Identity | None:
        """A `link` is hung up on when the session ends."""
        if session is None:
            self.forget(link)
            self.require_member(None)
            return None
        account = await self._check(warrant_of(session), link)
        rating = account.rating if account.games else None
        return Identity(account.id, account.name, account.member, rating, session)

    async def recognise(self, token: str, link: Link) -> Identity | None:
        """For a `resume`. A plain token passes, since only its match can tell if it is a bot's."""
        if is_session(token):
            return await self.identify(token, link)
        self.forget(link)
        if warrant := second_seat_warrant(token):
            await self._check(warrant, link)
        return None

    def check_plain_token(self, match: Match, token: str, link: Link) -> None:
        """A closed server takes them only from its own bots."""
        if self.closed and link not in self._accounts:
            bots = [seat.token_hash for seat in match.seats if seat.bot is not None]
            if fingerprint(token) not in bots:
                self.require_member(None)

    def count(self, link: Link, match: str, resuming: bool = False) -> None:
        """Count a link whose session holds. One that resumes may replace a half-open one."""
        if (account := self._accounts.get(link)) is None:
            return
        others = [self._matches[each] for each in self._admitted[account] if each in self._matches]
        if len(others) >= self._most_links and not (resuming and match in others):
            text = f"One account can have {self._most_links} connections. Close one."
            raise RequestError("full", text)
        self._matches[link] = match

    def forget(self, link: Link | None) -> None:
        if link is not None and (account := self._accounts.pop(link, None)) is not None:
            self._matches.pop(link, None)
            del self._admitted[account][link]
            if not self._admitted[account]:
                del self._admitted[account]

    async def expel(self, account_id: str) -> None:
        """Hang up on the account's sockets whose sessions no longer hold."""
        # Taken before the read, which may be older than a session that comes in meanwhile.
        if not (admitted := list(self._admitted.get(account_id, {}).items())):
            return
        account = await self._book.find(account_id)
        for link, warrant in admitted:
            try:
                upheld(account, warrant)
            except RequestError as reason:
                link.dismiss(reason)

    async def _check(self, warrant: Warrant, link: Link | None) -> Account:
        # Listed before the read, so a revocation is either seen by the read or finds the link.
        self.forget(link)
        if link is not None:
            self._accounts[link] = warrant.account
            self._admitted.setdefault(warrant.account, {})[link] = warrant
        try:
            account = upheld(await self._book.find(warrant.account), warrant)
            self.require_member(account)
        except BaseException:
            self.forget(link)
            raise
        return account
