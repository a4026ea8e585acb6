"""How many matches an address or an account may create, and have unfinished, on all nodes."""

from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.gateway.limits import Quotas
from counterfire_server.lobby.index import find_cards
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Entries, Ledger
from counterfire_server.store.tallies import HOUR_US, Charge, mark_of, now_us, reminder, reminders

CREATED: Final = "created/"  # by creator and match, with when; until the match is seen to be over
RECHECK: Final = "created-recheck/"
_UNLISTED_US: Final = 600 * 10**6  # a match with no card after this long was never made
_PAGE: Final = 200


class Creations:
    def __init__(self, ledger: Ledger, quotas: Quotas, settings: Settings) -> None:
        self._ledger = ledger
        self._quotas = quotas
        self._settings = settings

    async def count(self, match: str, address: str | None, account: str | None) -> None:
        """One that is refused for the unfinished stays counted for the hour: looking is costly."""
        creators = self._creators(address, account)
        if not creators:
            return
        await self._quotas.count(list(creators))
        now = now_us()
        entries: Entries = {}
        for charge in creators:
            entry = f"{mark_of(charge.subject)}/{match}"
            entries |= {CREATED + entry: b"%d" % now, **reminder(RECHECK, now + HOUR_US, entry)}
        # Listed before it is counted, so two nodes cannot both take the last place.
        await self._ledger.swap({}, entries)
        for charge, (most, refusal) in creators.items():
            if await self._exceeds(mark_of(charge.subject), most):
                await self._ledger.swap({}, dict.fromkeys(entries))
                raise RequestError("full", refusal)

    async def give_back(self, match: str, address: str | None, account: str | None) -> None:
        if charges := list(self._creators(address, account)):
            await self._quotas.give_back(charges)
            keys = (f"{CREATED}{mark_of(charge.subject)}/{match}" for charge in charges)
            await self._ledger.swap({}, dict.fromkeys(keys))

    async def sweep(self, now: int) -> None:
        async for due in reminders(self._ledger, RECHECK, now):
            changes: dict[str, bytes | None] = dict.fromkeys(due)
            cards = await find_cards(self._ledger, {entry.split("/")[1] for entry in due.values()})
            running = {card.match for card in cards if card.result is None}
            for entry in due.values():
                if entry.split("/")[1] in running:
                    changes |= reminder(RECHECK, now + HOUR_US, entry)
                else:
                    changes[CREATED + entry] = None
            # Another node may be sweeping the same ones.
            await self._ledger.swap({key: entry.encode() for key, entry in due.items()}, changes)

    async def _exceeds(self, mark: str, most: int) -> bool:
        prefix, after = f"{CREATED}{mark}/", None
        while await self._ledger.count(prefix) > most:
            if not (page := dict(await self._ledger.scan(prefix, after, _PAGE))):
                return True
            over = {c.match: c.result is not None for c in await find_cards(self._ledger, page)}
            long_ago = now_us() - _UNLISTED_US
            if gone := [m for m, when in page.items() if over.get(m, int(when) < long_ago)]:
                await self._ledger.swap({}, dict.fromkeys(prefix + match for match in gone))
            after = max(page)
        return False

    def _creators(self, address: str | None, account: str | None) -> dict[Charge, tuple[int, str]]:
        """Each one's hourly charge, with the most that it may have unfinished and the refusal."""
        s = self._settings
        return {
            Charge(
                f"matches {kind} {who}",
                hourly,
                f"One {kind} can create {hourly} matches an hour. Try later.",
            ): (most, f"This {kind} has created {most} matches that are unfinished. Finish one.")
            for kind, who, hourly, most in (
                ("address", address, s.matches_per_address_hour, s.unfinished_per_address),
                ("account", account, s.matches_per_account_hour, s.unfinished_per_account),
            )
            if who is not None
        }
