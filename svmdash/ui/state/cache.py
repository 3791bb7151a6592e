"""Results kept for reuse, bounded in bytes. A sample's are everybody's, and a file's go with the file."""

import threading
from collections.abc import Collection, Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from cachetools import LRUCache

from svmdash.runtime.memory import cache_allowance

MISSING = object()
_MAX_MEASURED_COLUMNS = 100


class Key(NamedTuple):
    owner: str | None
    """The id of the uploaded file that the result was made from, if any."""
    what: Hashable


def size_of(thing: Any, seen: set[int] | None = None) -> int:
    """Estimate an object's bytes. Arrays, tables and text are counted, and the rest is taken to be small."""
    if seen is None:
        seen = set()
    if id(thing) in seen or callable(thing):
        return 0
    seen.add(id(thing))
    if isinstance(thing, np.ndarray):
        whole = thing.base if isinstance(thing.base, np.ndarray) else thing
        return 200 + whole.nbytes
    if isinstance(thing, pd.DataFrame):
        if thing.shape[1] > _MAX_MEASURED_COLUMNS:
            return 2000 + 8 * thing.size
        return 2000 + int(thing.memory_usage().sum())
    if isinstance(thing, pd.Series):
        return 1000 + int(thing.memory_usage())
    if isinstance(thing, str | bytes):
        return 60 + len(thing)
    parts = getattr(thing, "__dict__", thing)
    if isinstance(parts, dict):
        parts = list(parts.values())
    if isinstance(parts, list | tuple):
        return 100 + sum(size_of(part, seen) for part in parts)
    return 100


_lock = threading.Lock()
_results: LRUCache[Key, tuple[Any, int]] = LRUCache(cache_allowance(), lambda entry: entry[1])


def recall(key: Key) -> Any:
    with _lock:
        return _results.get(key, (MISSING,))[0]


def keep(key: Key, result: Any) -> None:
    size = size_of(result)
    if size <= _results.maxsize:
        with _lock:
            _results[key] = result, size


def forget_all_but(owners: Collection[str]) -> None:
    """Drop the results of every file that is not among `owners`."""
    with _lock:
        for key in list(_results):
            if key.owner is not None and key.owner not in owners:
                del _results[key]
