"""A store keeps the format in which it was begun."""

from typing import Final

from counterfire_server.store.interface import StoreError

FORMAT: Final = 3  # that of its records, which the store does not read


def require_format(stored: bytes | int | None) -> None:
    if stored is None or int(stored) != FORMAT:
        which = "an older format" if stored is None else f"format {int(stored)}"
        raise StoreError(
            f"Its matches are in {which}, and this version reads only format {FORMAT}. "
            "Use an empty store, or the version that wrote this one."
        )
