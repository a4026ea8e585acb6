"""How a command finds its store, and what it says when that fails."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import FormatError
from counterfire_server.cli.flags import read_settings
from counterfire_server.cli.output import CommandError
from counterfire_server.serving import make_store
from counterfire_server.store.archive import RefusedError
from counterfire_server.store.interface import Store, StoreError, UnsafeStoreError

T = TypeVar("T")


@contextmanager
def store_refusals(failure: str) -> Iterator[None]:
    try:
        yield
    except UnsafeStoreError as error:
        raise CommandError(f"{error}, or pass --volatile-redis to accept that.") from None
    except UnicodeEncodeError:
        raise CommandError("An argument is not valid Unicode text.") from None
    except FormatError as error:
        raise CommandError(f"Cannot read a match: {error}.") from None
    except RequestError as error:
        raise CommandError(error.text) from None
    except RefusedError as error:
        raise CommandError(str(error)) from None
    except StoreError as error:
        raise CommandError(f"{failure} {error}") from None


def on_store(data: Path | None, redis: str | None, work: Callable[[Store], Awaitable[T]]) -> T:
    """Work on a store that is already there: a mistyped path must not make an empty one."""
    # Whether matches are safe in a Redis is for `serve` and `import` to judge.
    settings = read_settings(data=data, redis=redis, volatile_redis=True)

    async def visit(store: Store) -> T:
        if not await store.archive.exists():
            await store.close()
            raise CommandError(
                f"There is no store in {'that Redis' if settings.redis else settings.data}. "
                "Give --data or --redis as you do to `serve`, which makes one when it first runs."
            )
        async with opened(store):
            await store.archive.require_whole()
            return await work(store)

    with store_refusals("Cannot use the store."):
        return asyncio.run(visit(make_store(settings)))


@asynccontextmanager
async def opened(store: Store) -> AsyncIterator[None]:
    try:
        await store.open()
        yield
    finally:
        await store.close()
