"""Puts a turn's few findings in order as they come, at far less cost than `sorted` with a key."""

from librt.vecs import append, vec
from mypy_extensions import i64


def rank(keys: vec[i64], key: i64) -> tuple[vec[i64], i64]:
    """The sorted keys with one more, and where it went: after any that equal it."""
    keys = append(keys, key)
    place = len(keys) - 1
    while place > 0 and keys[place - 1] > key:
        keys[place] = keys[place - 1]
        place -= 1
    keys[place] = key
    return keys, place
