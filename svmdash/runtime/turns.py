"""Turns at quick work that needs memory, such as drawing a page. Only a few are taken at once."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_LEASE_SECONDS = 0.5
"""Once every running turn has lasted this long, one more may start."""
_SHARE_THAT_MAY_PASS = 0.75


@dataclass(eq=False)
class _Turn:
    size: float
    passed_by: float = 0
    """This is the total size of the turns that have gone ahead while this one was the oldest."""
    started: float | None = None


class Turns:
    """The oldest turn goes next, but smaller ones pass it until they add up to most of its size.

    So a crowd with heavy work does not delay light work, and a crowd with light work cannot shut out heavy.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._changed = threading.Condition()
        self._turns: list[_Turn] = []
        """These are in order of arrival."""

    @contextmanager
    def take(self, size: float) -> Iterator[None]:
        """Wait for a turn. `size` is the work expected, in any unit that all who take these turns share."""
        turn = _Turn(size)
        with self._changed:
            self._turns.append(turn)
            while not self._may_start(turn):
                self._changed.wait(_LEASE_SECONDS / 5)
            self._waiting()[0].passed_by += size
            turn.started = time.monotonic()
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._turns.remove(turn)
                self._changed.notify_all()

    def _waiting(self) -> list[_Turn]:
        return [each for each in self._turns if each.started is None]

    def _next(self) -> _Turn:
        waiting = self._waiting()
        oldest = waiting[0]
        smallest = min(waiting, key=lambda each: each.size)
        may_pass = oldest.passed_by + smallest.size < _SHARE_THAT_MAY_PASS * oldest.size
        return smallest if may_pass else oldest

    def _may_start(self, turn: _Turn) -> bool:
        if turn is not self._next():
            return False
        starts = [each.started for each in self._turns if each.started is not None]
        extra = len(starts) - self._at_once
        # On a slow host every turn lasts long. Each extra one waits twice as long, or all would run at once.
        return extra < 0 or time.monotonic() - max(starts) > _LEASE_SECONDS * 2**extra
