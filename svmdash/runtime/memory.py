"""One memory budget for all jobs in the process, above what it takes when idle."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psutil

from svmdash.errors import InputError
from svmdash.runtime.progress import Progress

MB = 1_000_000
_IDLE_PROCESS = 430 * MB
_SMALLEST_BUDGET = 64 * MB
_LARGEST_JOB = 800 * MB
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

_freed = threading.Condition()
_in_use = 0


@cache
def host_limit() -> int:
    """The machine's memory, or its container's where that is less."""
    texts = [path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if path.is_file()]
    return min([psutil.virtual_memory().total, *(int(text) for text in texts if text.isdigit())])


def budget() -> int:
    """In bytes: `SVMDASH_MEMORY_MB`, or most of what the host leaves over."""
    setting = os.environ.get("SVMDASH_MEMORY_MB", "").strip()
    if not setting:
        return max(_SMALLEST_BUDGET, int(0.7 * (host_limit() - _IDLE_PROCESS)))
    if not setting.isdigit() or int(setting) * MB < _SMALLEST_BUDGET:
        raise InputError(
            f"SVMDASH_MEMORY_MB is {setting!r}. Set it to a whole number of megabytes, "
            f"{_SMALLEST_BUDGET // MB} or more."
        )
    return int(setting) * MB


def allowance() -> int:
    """What one job may plan on. The rest lets small jobs run beside it, and holds cached results."""
    return min(_LARGEST_JOB, int(0.7 * budget()))


def cache_allowance() -> int:
    return min(400 * MB, int(0.15 * budget()))


@contextmanager
def reserved(size: int, progress: Progress) -> Iterator[None]:
    """Wait until `size` bytes of the budget are free, and hold them. Never nest two of these."""
    global _in_use
    with _freed:
        while _in_use and _in_use + size > budget() - cache_allowance():
            progress.check()
            _freed.wait(0.1)
        _in_use += size
    try:
        yield
    finally:
        with _freed:
            _in_use -= size
            _freed.notify_all()
