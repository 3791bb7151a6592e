"""Results kept for reuse, bounded in bytes. A sample's are everybody's, and an upload's its visitor's."""

import threading
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from cachetools import LRUCache

from svmdash.runtime.memory import cache_allowance

MISSING = object()


class Key(NamedTuple):
    owner: str | None
    what: Hashable


def size_of(thing: Any, seen: set[int] | None = None) -> int:
    """Roughly: arrays and tables are counted, and every other object is taken to be small."""
    seen = set() if seen is None else seen
    if id(thing) in seen:
        return 0
    seen.add(id(thing))
    if isinstance(thing, np.ndarray):
        return 200 + (thing.base if isinstance(thing.base, np.ndarray) else thing).nbytes
    if isinstance(thing, pd.DataFrame):
        return 2000 + (8 * thing.size if thing.shape[1] > 100 else int(thing.memory_usage().sum()))
    if isinstance(thing, pd.Series):
        return 1000 + int(thing.memory_usage())
    if isinstance(thing, str | bytes):
        return 60 + len(thing)
    parts = getattr(thing, "__dict__", thing) if not callable(thing) else ()
    parts = list(parts.values()) if isinstance(parts, dict) else parts
    return 100 + (sum(size_of(part, seen) for part in parts) if isinstance(parts, list | tuple) else 0)


_lock = threading.Lock()
_results: LRUCache[Key, tuple[Any, int]] = LRUCache(cache_allowance(), lambda entry: entry[1])


def recall(key: Key) -> Any:
    with _lock:
        return _results.get(key, (MISSING,))[0]


def keep(key: Key, result: Any) -> None:
    if (size := size_of(result)) <= _results.maxsize:
        with _lock:
            _results[key] = result, size


def forget(owner: str) -> None:
    with _lock:
        for key in [key for key in _results if key.owner == owner]:
            del _results[key]
