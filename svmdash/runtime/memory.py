"""One memory budget for the whole process, above what it takes when idle.

Cached results have a fixed share. Uploaded tables and running jobs divide the rest.
"""

import math
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from svmdash.errors import InputError
from svmdash.runtime.progress import Progress
from svmdash.wording import quoted, tr

MB = 1_000_000
SMALLEST_ALLOWANCE = 24 * MB
PATIENCE_SECONDS = 45
_IDLE_PROCESS = 430 * MB
_SMALLEST_BUDGET = 64 * MB
_LARGEST_JOB = 800 * MB
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@cache
def host_limit() -> int:
    """Return the machine's memory, or its container's where that is less."""
    texts = [path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if path.is_file()]
    return min([psutil.virtual_memory().total, *(int(text) for text in texts if text.isdigit())])


def budget() -> int:
    """Return `SVMDASH_MEMORY_MB` in bytes, or else most of what the host leaves over.

    What remains is for drawing pages and for the visitors' connections.
    """
    setting = os.environ.get("SVMDASH_MEMORY_MB", "").strip()
    if not setting:
        return max(_SMALLEST_BUDGET, int(0.7 * (host_limit() - _IDLE_PROCESS)))
    if not setting.isdigit() or int(setting) * MB < _SMALLEST_BUDGET:
        raise InputError(
            tr(
                "SVMDASH_MEMORY_MB is {setting}. Set it to a whole number of megabytes, {least} or more.",
                setting=quoted(setting),
                least=_SMALLEST_BUDGET // MB,
            )
        )
    return int(setting) * MB


def cache_allowance() -> int:
    return min(400 * MB, int(0.15 * budget()))


def room() -> int:
    """Return what the tables that are now held leave for jobs."""
    return budget() - cache_allowance() - _ledger.held


def is_tight() -> bool:
    """Return whether the tables take so much that what can be made again should not be kept."""
    return _ledger.held > budget() // 4


def small_job() -> int:
    """Return the size up to which a job need not wait behind larger ones."""
    return int(0.15 * budget())


def allowance(most: int = _LARGEST_JOB) -> int:
    """Return what one job may plan on. It leaves room for a small job to run beside it."""
    return max(SMALLEST_ALLOWANCE, min(most, room() - small_job()))


class Outgrown(Exception):
    """Tables have taken the memory that a job planned on. Started again, it will plan on what is left."""


@dataclass(eq=False)
class _Request:
    size: int
    job: Progress

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """Jobs that a page cannot do without come first. Then small ones do, from the smallest."""
        return self.is_held_back, self.job.can_wait, self.size if self.size <= small_job() else math.inf

    @property
    def is_held_back(self) -> bool:
        """While a crowd's files are being read, the processor goes to them and to first estimates."""
        is_behind_a_page = self.job.planned_on is not None
        return is_behind_a_page and _ledger.unread_files > 1 and is_tight() and self.size > allowance() // 2

    @property
    def is_outgrown(self) -> bool:
        planned_on = self.job.planned_on
        return planned_on is not None and allowance() < planned_on and self.size > max(room(), allowance())


class _Ledger:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.held = 0
        self.unread_files = 0
        self.reserved = 0
        self.queue: list[_Request] = []

    def join(self, size: int, job: Progress) -> _Request:
        request = _Request(size, job)
        self.queue.append(request)
        return request

    def place_of(self, request: _Request) -> int:
        return sorted(self.queue, key=lambda each: each.rank).index(request) + 1

    def may_start(self, request: _Request) -> bool:
        # A job that cannot fit even alone has been planned as small as it can be, and runs alone.
        fits = not self.reserved or self.reserved + request.size <= room()
        return fits and not request.is_held_back and self.place_of(request) == 1


_ledger = _Ledger()
_file_came_at: ContextVar[float] = ContextVar("file_came_at")


def set_held(size: int) -> None:
    """Record the bytes that the visitors' tables take between jobs."""
    with _ledger.changed:
        _ledger.held = size
        _ledger.changed.notify_all()


@contextmanager
def file_to_read() -> Iterator[None]:
    """Count a visitor's file as waiting to be read. All the waits for it share one time limit."""
    arrival = _file_came_at.set(time.monotonic())
    with _ledger.changed:
        _ledger.unread_files += 1
    try:
        yield
    finally:
        _file_came_at.reset(arrival)
        with _ledger.changed:
            _ledger.unread_files -= 1
            _ledger.changed.notify_all()


@contextmanager
def reserved(size: int, progress: Progress | None = None) -> Iterator[None]:
    """Wait in the queue until `size` bytes are free, and hold them. Never nest two of these.

    Without `progress`, nobody can see the queue or stop the wait, so it has a time limit.
    """
    deadline = _file_came_at.get(time.monotonic()) + (PATIENCE_SECONDS if progress is None else math.inf)
    progress = progress or Progress()
    with _ledger.changed:
        request = _ledger.join(size, progress.queued_as)
        try:
            while not _ledger.may_start(request):
                progress.queued_as.place = _ledger.place_of(request)
                progress.check()
                if time.monotonic() > deadline:
                    raise InputError(tr("The server is busy with other tables. Try again in a minute."))
                _ledger.changed.wait(0.2)
        finally:
            progress.queued_as.place = None
            _ledger.queue.remove(request)
            _ledger.changed.notify_all()
        if request.is_outgrown:
            raise Outgrown
        _ledger.reserved += size
    try:
        yield
    finally:
        with _ledger.changed:
            _ledger.reserved -= size
            _ledger.changed.notify_all()
