"""Turns at quick work that needs memory, such as drawing a page. Only a few are taken at once."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_LEASE_SECONDS = 0.5
"""Once every running turn has lasted this long, one more may start."""
_PENALTY = 50
"""A turn's place in the queue is put back by this many times its expected length, to pass a whole crowd."""
_LONGEST_PENALTY_SECONDS = 10


@dataclass(eq=False)
class _Turn:
    due: float
    started: float | None = None


class Turns:
    """Short turns go before long ones, so that a crowd with heavy pages does not delay a light one."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._changed = threading.Condition()
        self._turns: list[_Turn] = []

    @contextmanager
    def take(self, expected_seconds: float) -> Iterator[None]:
        turn = _Turn(due=time.monotonic() + min(_PENALTY * expected_seconds, _LONGEST_PENALTY_SECONDS))
        with self._changed:
            self._turns.append(turn)
            while not self._may_start(turn):
                self._changed.wait(_LEASE_SECONDS / 5)
            turn.started = time.monotonic()
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._turns.remove(turn)
                self._changed.notify_all()

    def _may_start(self, turn: _Turn) -> bool:
        waiting = [each for each in self._turns if each.started is None]
        if turn is not min(waiting, key=lambda each: each.due):
            return False
        starts = [each.started for each in self._turns if each.started is not None]
        extra = len(starts) - self._at_once
        # On a slow host every turn lasts long. Each extra one waits twice as long, or all would run at once.
        return extra < 0 or time.monotonic() - max(starts) > _LEASE_SECONDS * 2**extra
