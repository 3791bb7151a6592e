"""The one registry of the files that the server holds in memory, whatever they are for."""

import gc
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Protocol, TypeVar

from svmdash.errors import InputError
from svmdash.io.formats.archives import unpacked
from svmdash.io.limits import MAX_BYTES, MEGABYTE, PEAK_PER_BYTE
from svmdash.runtime import memory
from svmdash.runtime.estimates import Underestimated, estimated_at
from svmdash.runtime.memory import MB
from svmdash.runtime.progress import Progress
from svmdash.ui.state import cache
from svmdash.wording import joined, tr

Result = TypeVar("Result")

GRACE_SECONDS = 115
"""A tab that has lost its connection may come back for this long."""
_MAX_KEPT_FOR_THE_ABSENT = 200 * MB
_RELOAD_SECONDS = 10


@dataclass(eq=False)
class HeldFile:
    name: str
    content: bytes = field(repr=False)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    dense_peak: int = 0
    """The memory that a sparse or compressed format takes to read. It is known once the file was opened."""

    @cached_property
    def digest(self) -> str:
        return blake2b(self.content, digest_size=16).hexdigest()

    @cached_property
    def unpacked_size(self) -> int:
        """The size of the table in a .gz or a .zip, and otherwise that of the file."""
        try:
            return len(unpacked(self.content))
        except InputError:
            return len(self.content)  # Reading it will say what is wrong.

    @property
    def peak_while_reading(self) -> int:
        return max(PEAK_PER_BYTE * self.unpacked_size, self.dense_peak)

    def read(self, reader: Callable[[], Result], progress: Progress | None = None) -> Result:
        """Call a reader of this file once there is memory for it."""
        while True:
            try:
                with (
                    memory.reserved(self.peak_while_reading, progress),
                    estimated_at(self.peak_while_reading),
                ):
                    return reader()
            except Underestimated as needed:
                registry.admit_unpacked(needed.size)
                self.dense_peak = needed.size


class Holder(Protocol):
    """A session, as the registry sees it."""

    last_seen: float

    @property
    def files(self) -> Mapping[HeldFile, int]:
        """The bytes that each file takes, with all that was read from it."""

    @property
    def is_connected(self) -> bool: ...

    def discard(self) -> None: ...


class Registry:
    """It asks the holders what they hold, and so keeps no count that could go wrong."""

    def __init__(self) -> None:
        self._holders: dict[str, Holder] = {}
        self._lock = threading.RLock()

    def add(self, token: str, holder: Holder) -> None:
        with self._lock:
            self._holders[token] = holder

    def find(self, token: str) -> Holder | None:
        with self._lock:
            return self._holders.get(token)

    def remove(self, token: str) -> None:
        with self._lock:
            holder = self._holders.pop(token, None)
            if holder is not None:
                holder.discard()

    def held(self) -> dict[HeldFile, int]:
        """Return every held file with its bytes, and tell the memory budget their sum."""
        with self._lock:
            held = _files_of(self._holders.values())
            memory.set_held(sum(held.values()))
            return held

    def admit(self, name: str, content: bytes) -> HeldFile:
        """Return the file as one that can be held, or refuse it if the server has no room to read it."""
        file = HeldFile(name, content)
        size = file.unpacked_size
        on_packing = [] if size == len(content) else [tr("An archive counts at its unpacked size.")]
        if size > largest_file():
            refusal = tr(
                "This server has memory for a file of up to {limit:.0f} MB, and this one is {size:.0f} "
                "MB. Upload a sample of its rows, or fewer of its columns, or run svmdash on your own "
                "computer.",
                limit=largest_file() / MEGABYTE,
                size=size / MEGABYTE,
            )
            raise InputError(joined([refusal, *on_packing]))
        self._make_room(file.peak_while_reading)
        if file.peak_while_reading > memory.room():
            refusal = tr(
                "The tables that are open on this server leave memory for a file of {room:.1f} MB, and "
                "this one is {size:.1f} MB. Remove a table that you no longer need, upload a sample of "
                "the rows, or try again when others have finished.",
                room=max(memory.room(), 0) / PEAK_PER_BYTE / MEGABYTE,
                size=size / MEGABYTE,
            )
            raise InputError(joined([refusal, *on_packing]))
        return file

    def admit_unpacked(self, needed: int) -> None:
        """Refuse a small file whose table takes more to read than the open tables leave."""
        self._make_room(needed)
        free = memory.room() + memory.cache_allowance()
        if needed > free:
            raise InputError(
                tr(
                    "Unpacked, this table needs about {size:,} MB of memory, and the tables that are open on "
                    "this server leave {free:,} MB. Remove a table that you no longer need, upload a sample "
                    "of the rows, or try again when others have finished.",
                    size=needed // MB,
                    free=max(free, 0) // MB,
                )
            )

    def _make_room(self, needed: int) -> None:
        with self._lock:
            self._limit_the_absent(needed)
            self.held()

    def expire(self, now: float) -> bool:
        """Let go of visitors who have been away too long, and of results whose file has gone.

        Returns whether any file went.
        """
        with self._lock:
            before = len(self.held())
            for token, holder in list(self._holders.items()):
                if holder.is_connected:
                    holder.last_seen = now
                elif now - holder.last_seen > GRACE_SECONDS:
                    self.remove(token)
            held = self.held()
        cache.forget_all_but({file.id for file in held})
        return len(held) < before

    def _limit_the_absent(self, needed: int) -> None:
        """Visitors who have dropped off keep their files only while there is room to spare."""
        absent = [
            (token, each) for token, each in self._holders.items() if each.files and not each.is_connected
        ]
        absent.sort(key=lambda entry: entry[1].last_seen)
        removed = False
        while absent:
            kept = sum(_files_of(holder for _, holder in absent).values())
            token, longest_away = absent.pop(0)
            may_be_reloading = time.monotonic() - longest_away.last_seen < _RELOAD_SECONDS
            is_hoarding = kept > min(memory.budget() // 20, _MAX_KEPT_FOR_THE_ABSENT) and not may_be_reloading
            self.held()
            if not is_hoarding and needed <= memory.room():
                break
            self.remove(token)
            removed = True
        if removed:
            cache.forget_all_but({file.id for file in self.held()})
            gc.collect()


def _files_of(holders: Iterable[Holder]) -> dict[HeldFile, int]:
    return {file: size for holder in holders for file, size in holder.files.items()}


def largest_file() -> int:
    """Return the size of the largest file that this host can read, in whole megabytes as bytes."""
    affordable = (memory.budget() - memory.cache_allowance()) // PEAK_PER_BYTE
    return min(MAX_BYTES, affordable // MEGABYTE * MEGABYTE)


registry = Registry()
